/** A place in a user's file. Lines and columns count from 1. */
export interface Origin {
  readonly file: string;
  readonly line?: number;
  readonly column?: number;
}

export function formatOrigin({ file, line, column }: Origin): string {
  return [file, line, column].filter((part) => part !== undefined).join(':');
}
