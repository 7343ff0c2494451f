/** When a key that exists is replaced. A new key locks out whatever trusts the old one, so the task must allow it. */
export const REGENERATE_PARAMETER = {
  type: 'string',
  enum: ['never', 'fail', 'partial_idempotence', 'full_idempotence', 'always'],
  description:
    'What to do with a key that is not as asked: keep it, fail, or replace it. Of the last three, `partial_idempotence` fails on a key that it cannot read, and `always` replaces any.',
} as const;

export type Regenerate = (typeof REGENERATE_PARAMETER.enum)[number];

const ADVICE = 'Will not proceed. To force regeneration, call the module with `generate` set to';

/** How the messages end that refuse to replace a key which cannot be read, and one which differs. */
export const IF_UNREADABLE = `${ADVICE} \`full_idempotence\` or \`always\`, or with \`force=true\`.`;
export const IF_DIFFERENT = `${ADVICE} \`partial_idempotence\`, \`full_idempotence\` or \`always\`, or with \`force=true\`.`;
