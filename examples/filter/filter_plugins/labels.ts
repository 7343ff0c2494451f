import { defineFilters } from 'understudy';

export default defineFilters({
  /** `{zone: 'a'}` becomes `['--node-label=zone=a']`. */
  label_flags: (labels: Record<string, string>, { flag = '--node-label' }: { flag?: string } = {}) =>
    Object.entries(labels).map(([key, value]) => `${flag}=${key}=${value}`),
});
