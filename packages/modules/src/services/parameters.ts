/** What every service module takes. */
export const SERVICE_PARAMETERS = {
  state: {
    type: 'string',
    enum: ['reloaded', 'restarted', 'started', 'stopped'],
    description: '`restarted` and `reloaded` are always a change; the others only when they need to be.',
  },
  enabled: { type: 'boolean', description: 'Whether it starts at boot.' },
} as const;

/** What only services with an init script take. */
export const SCRIPT_PARAMETERS = {
  pattern: {
    type: 'string',
    description: 'Text in the output of `ps` that shows it to be running, for a script without `status`.',
  },
  arguments: { type: 'string', aliases: ['args'], description: 'More arguments for the script.' },
} as const;
