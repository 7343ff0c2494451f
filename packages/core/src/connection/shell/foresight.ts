export { type ItemTexts, Prefetch as Foresight } from './prefetch.ts';
