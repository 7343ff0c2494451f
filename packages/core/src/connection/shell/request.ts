import type { Readable } from 'node:stream';
import type { ChecksumAlgorithm } from '../host.ts';
import type { Output, OutputName } from '../output.ts';

/** One thing for a shell to do. */
export interface Request {
  /** Shell text, built with the functions of quote.ts. */
  readonly script: string;
  /** It changes nothing on the host. */
  readonly readOnly?: boolean | undefined;
  /** Its error output matters only if it fails. */
  readonly isQuiet?: boolean | undefined;
  /** It is a quiet read that prints only through `_u_fields`, so it can share a packet with another such. */
  readonly printsFields?: boolean | undefined;
  /** Set if all that it does is read one path, or its state. */
  readonly read?: PathRead | undefined;
  /** It may change what a new login or sudo would see. */
  readonly affectsLogin?: boolean | undefined;
  /** The path that it removes or renames. */
  readonly removes?: string | undefined;
  /** Set if all that it does is put this content in place. */
  readonly writes?: Written | undefined;
  /** Set if all that it does is make this folder, and any that are missing above it. */
  readonly makesFolder?: string | undefined;
  /** If it succeeds, its task asks for no other change. */
  readonly isLast?: boolean | undefined;
  /** Whatever it changes shows in the state of the paths concerned. That is not so for a program. */
  readonly showsInStat?: boolean | undefined;
  /** It admits an item that was sent before its turn. */
  readonly isQueued?: boolean | undefined;
  /** Called if it was queued behind another item's, when its turn has come. */
  readonly onStart?: (() => void) | undefined;
  /** Nothing may be written behind it until its reply has come. */
  readonly alone?: boolean | undefined;
  /** Exactly `size` raw bytes, to be sent when the shell says that it is ready for them. */
  readonly payload?: { readonly size: number; open(): AsyncIterable<Buffer> | Iterable<Buffer> } | undefined;
  /** Takes the standard output in place of the reply. It may pause the source. */
  readonly sink?: ((chunk: Buffer, source: Readable) => void) | undefined;
  readonly onOutput?: ((chunk: Buffer, name: OutputName) => void) | undefined;
}

export interface PathRead {
  readonly path: string;
  /** It opens the path whatever is there, which for a pipe or a device has an effect. */
  readonly opens: boolean;
  /** It asks about what a link leads to. */
  readonly follows?: boolean | undefined;
  readonly checksum?: ChecksumAlgorithm | undefined;
  readonly rough?: boolean | undefined;
}

export interface Written {
  readonly path: string;
  readonly content: Buffer;
}

export interface Reply {
  readonly status: number;
  readonly output: Output;
  /** The shell's control messages, by the first word of each. */
  readonly messages: ReadonlyMap<string, string>;
}

/** The shell certainly did not start the request, so another may. */
export class Unserved extends Error {}

/** How a process that was to serve as a shell ended. */
export class ShellEnded {
  constructor(
    /** Undefined if the connection was lost. */
    readonly rc: number | undefined,
    /** The last of its output. */
    readonly said: string,
    /** Whether it got as far as being a shell. */
    readonly started: boolean,
  ) {}
}
