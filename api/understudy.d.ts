// Made by `pnpm generate`. A change here is a change to the public API.
import type { Duplex } from 'node:stream';
import type { Readable } from 'node:stream';

declare type AlwaysSet<S extends {
    readonly properties: object;
}> = {
    [Name in keyof S['properties']]: Name extends RequiredNames<S> ? Name : S['properties'][Name] extends {
        readonly default: unknown;
    } ? Name : never;
}[keyof S['properties']];

export declare interface Answer {
    readonly status: number;
    readonly text: string;
    /** Fails the task if the answer is not JSON. */
    json(): PlainData;
}

/** The TypeScript type of an argument that passed its schema. */
declare type ArgumentOf<S> = S extends {
    readonly enum: readonly (infer Choice)[];
} ? Choice : S extends {
    readonly type: 'string';
} ? string : S extends {
    readonly type: 'boolean';
} ? boolean : S extends {
    readonly type: 'integer' | 'number';
} ? number : S extends {
    readonly type: 'array';
} ? (S extends {
    readonly items: infer Item;
} ? ArgumentOf<Item> : Value)[] : S extends {
    readonly properties: object;
} ? ParamsOf<S> : S extends {
    readonly type: 'object';
} ? Dict : Exclude<Value, null>;

declare interface BecomeSettings {
    readonly method: string;
    readonly user: string;
    readonly password?: string | undefined;
    readonly executable?: string | undefined;
    readonly flags?: string | undefined;
    /** Run sudo anew for every task, as Ansible does, instead of keeping root's shell. */
    readonly perTask: boolean;
}

/**
 * Work on many files at once. Only a host on which that is much cheaper than a call for each has these. A `HostError` from one of
 * them names no file, and some of the work may be done: go on file by file, which finds the cause or succeeds.
 */
declare interface BulkFiles {
    /** In the order given. Undefined for what is missing or out of reach. */
    statAll(paths: readonly string[], options?: Omit<StatOptions, 'rough'>): Promise<(FileInfo | undefined)[]>;
    /** The contents of up to 200 regular files, which together must fit in memory. */
    readFiles(paths: readonly string[]): Promise<Buffer[]>;
    /** Puts up to 200 files into a folder where none of them is yet, each whole or not at all. */
    createFiles(folder: string, files: readonly NewFile[], owners?: FileOwners): Promise<void>;
    /** Follows no link. With a mode, none of the paths may be one. */
    setAttributesOfAll(paths: readonly string[], attributes: FileAttributes): Promise<void>;
    /**
     * Makes a new folder like another, whole or not at all, with the modes, times and extended attributes of all that it holds.
     * The copies are the task's user's. With `follow`, what links lead to is copied in their place. Special files are refused.
     */
    copyTree(from: string, to: string, options?: {
        readonly follow?: boolean;
    }): Promise<void>;
}

declare interface ChangeOptions {
    /**
     * If this change succeeds, the module makes no other. In a loop of a module with `overlaps`, the next item's change can
     * then be sent behind it, without waiting for its answer.
     */
    readonly isLast?: boolean | undefined;
}

/** What `understudy check` finds. No host is touched. */
export declare function checkPlaybook(playbook: string | readonly string[], options?: LibraryOptions): Promise<CheckResult>;

export declare interface CheckResult {
    readonly findings: readonly Finding[];
    readonly tasks: number;
    /** The ansible-core that a run would stand in for. */
    readonly ansibleVersion: string;
}

declare type ChecksumAlgorithm = 'md5' | 'sha1' | 'sha224' | 'sha256' | 'sha384' | 'sha512';

export declare interface CommandResult {
    /** The exit code; for an isolated program that a signal ended, minus the signal's number. */
    readonly rc: number;
    /** Invalid bytes are kept as lone surrogates; `encodeText` gives them back. */
    readonly stdout: string;
    readonly stderr: string;
}

/** Negative, zero or positive; NaN when a float is not a number. Throws where Python has no order. */
export declare function compare(a: Value, b: Value, operator?: string): number;

/** distutils' LooseVersion: runs of digits and of letters. A number cannot be ordered against a word. */
export declare function compareLoose(a: string, b: string): number;

/** Python's `re.compile`. Throws an `UnderstudyError` for a broken pattern. */
export declare function compilePattern(source: string, flags?: PatternFlags): Pattern;

/** Everything that decides how a task reaches its host, resolved from settings, keywords and variables. */
declare interface ConnectionSettings {
    /** `ssh`, `local`, `docker` or `podman`, without a collection's prefix. */
    readonly type: string;
    readonly address: string;
    readonly port?: number | undefined;
    readonly user?: string | undefined;
    readonly password?: string | undefined;
    readonly privateKeyFile?: string | undefined;
    readonly hostKeyChecking: boolean;
    /** Seconds allowed for connecting, and for become's prompt. */
    readonly timeout: number;
    /** Further attempts to connect. */
    readonly retries: number;
    readonly sshExecutable: string;
    /** The words of `ssh_args`, `ssh_common_args` and `ssh_extra_args`, in that order. */
    readonly sshArguments: readonly string[];
    /** How many of those are from `ssh_args`, which alone go before the options that the other settings make. */
    readonly leadingSshArguments?: number | undefined;
    /** The words of `ansible_docker_extra_args` or `ansible_podman_extra_args`. */
    readonly containerArguments: readonly string[];
    readonly remoteTmp: string;
    /** Folders that any user can write in, the best first. */
    readonly systemTmpdirs?: readonly string[] | undefined;
    /** `ansible_shell_executable`. */
    readonly shellExecutable: string;
    readonly become?: BecomeSettings | undefined;
}

declare interface ConstructOptions {
    /** Told of duplicate keys. */
    readonly warn?: ((message: string) => void) | undefined;
    /** Reads as plain PyYAML does: without trying JSON first, where `1e3` is a number, and without Ansible's tags. */
    readonly plain?: boolean;
}

/** All that Ansible gives to action plugins. What is beyond the basics serves modules such as `pause` and `add_host`. */
export declare interface Controller extends ControllerBasics {
    /** As the output shows it. */
    readonly taskTitle: string;
    readonly dialect: Dialect;
    readonly verbosity: number;
    /** The task has `no_log`. */
    readonly noLog: boolean;
    /** The controller's environment. */
    readonly environment: Readonly<Record<string, string | undefined>>;
    /** The machine that Understudy runs on, as the user who runs it. */
    readonly local: Host;
    /** A setting by Ansible's name for it, such as `MAX_FILE_SIZE_FOR_DIFF`. */
    setting(name: string): Value | undefined;
    /** A variable that says how to work on the host, such as `ansible_python_interpreter`: the delegate's, if there is one. */
    connectionVariable(name: string): Promise<Value | undefined>;
    /** Evaluates the expression in one of the task's arguments, unless a host had a hand in its text: that stays text. */
    evaluate(argument: string, expression: string): Promise<Value>;
    /** Evaluates a condition in one of them, by the rules of `when`. Text that a host had a hand in is refused. */
    condition(argument: string, condition: Value): Promise<boolean>;
    /** The plain content of a vault file on the controller, or undefined for any other file. */
    decryptFile(path: string): Buffer | undefined;
    /** The variables in a YAML or JSON file on the controller, which may be a vault file. They are not rendered. */
    loadVariables(path: string): Dict;
    /** The parameters that a module takes, aliases included, or undefined if there is no such module. */
    parametersOf(name: string): Promise<string[] | undefined>;
    /** How this task reaches its host; or, given a name, how it would reach that one. */
    connection(hostName?: string): Promise<ConnectionSettings>;
    /** Gives shell text to the login shell, with no framing around it. */
    raw(command: string, options?: {
        readonly executable?: string | undefined;
    }): Promise<CommandResult>;
    /** Drops the connection. The next call on `host` logs in afresh. */
    reconnect(): Promise<void>;
    /** Sets them as include_vars does. Their text is rendered when it is used, so none of it may come from a host. */
    includeVariables(variables: Dict): void;
    /** Each returns whether it will change the inventory. */
    addHost(name: string, groups: readonly string[], variables: Dict): boolean;
    addToGroup(group: string, parents: readonly string[]): boolean;
    /** Adds to the statistics that follow the recap, for this host or for the run. */
    setStats(data: Dict, options: {
        readonly perHost: boolean;
        readonly aggregate: boolean;
    }): void;
    /** Whether there is a terminal to `ask` on. */
    readonly interactive: boolean;
    /** Reads a line. Resolves to undefined when the time is up, and rejects if the user aborts the run. */
    ask(question: string, options: {
        readonly echo: boolean;
        readonly seconds?: number;
    }): Promise<string | undefined>;
    /** Give it to `host.run` for a command whose output the user may want to watch. */
    readonly onOutput: RunOptions['onOutput'];
    /** Prints a line for the user. */
    say(message: string): void;
}

/** The run as most modules need it. */
export declare interface ControllerBasics {
    /** The task's host, and the one that it is delegated to, by their inventory names. */
    readonly hostName: string;
    readonly delegate: string | undefined;
    /** A rendered variable of the task's host. */
    variable(name: string): Promise<Value | undefined>;
    /** A known fact, such as `pkg_mgr`, of the host that the task acts on: the delegate, if there is one. */
    fact(name: string): Value | undefined;
    /** Finds a file or folder along the task's search path, or fails with the places that it tried. */
    findFile(folder: 'files' | 'templates' | 'vars', name: string): string;
    renderFile(path: string, options?: TemplateFileOptions): Promise<string>;
    /**
     * Runs another module on the same host, with its `module_defaults`. A failure is returned, not thrown.
     * `checkMode: false` has it act even in check mode, for work inside the task's own scratch folder.
     */
    callModule(name: string, args: DataObject | Dict, options?: {
        readonly checkMode?: false;
    }): Promise<Dict>;
    /**
     * Sets variables of the host for the rest of the run, as set_fact does, if the task succeeds. With `cacheable` they
     * are facts too. Their text is never rendered, unless it is the task's own argument of the same name.
     */
    setVariables(variables: DataObject | Dict, options?: {
        readonly cacheable?: boolean;
    }): void;
    warn(message: string): void;
}

/** Values as TypeScript code likes to write them: with plain objects, and `undefined` for "leave out". */
export declare type Data = Value | undefined | readonly Data[] | DataObject;

export declare interface DataObject {
    readonly [key: string]: Data;
}

/** Reads UTF-8 without loss: `encodeText` gives the same bytes back, valid or not. */
export declare function decodeText(bytes: Buffer): string;

/** The default export of a file in filter_plugins/. */
export declare function defineFilters<const Table extends Record<string, TemplateFunction>>(filters: Table): Table;

/** The default export of a file in lookup_plugins/, which gives the lookup its name. */
export declare function defineLookup(lookup: Lookup): Lookup;

/** Declares a module. The types of `params` follow from the schema. */
export declare function defineModule<const Schema extends ParametersSchema>(definition: ModuleDefinition<Schema>): ModuleDefinition<Schema>;

/** The default export of an npm package that the setting `plugins` names. */
export declare function definePlugins(plugins: Plugins): Plugins;

/** The default export of a file in callback_plugins/. */
export declare function defineReporter(reporter: Reporter): Reporter;

/** The default export of a file in test_plugins/. */
export declare function defineTests<const Table extends Record<string, TemplateFunction<boolean>>>(tests: Table): Table;

/** Every difference between Ansible's two generations of templating, as data. */
declare interface Dialect {
    readonly name: 'classic' | 'native';
    /** A template's result keeps its type. Otherwise it is text, read back as a list, dict or boolean if it looks like one. */
    readonly keepsTypes: boolean;
    /** What a template's text is read back as: a list, dict or boolean, any Python literal, or nothing. */
    readonly readsBack: 'containers' | 'literals' | 'nothing';
    /** A condition must give a boolean. Otherwise any value counts by its truth. */
    readonly strictConditions: boolean;
    /** set_fact turns the texts yes, no, true and false into booleans. */
    readonly setFactReadsBooleans: boolean;
    /**
     * A variable, or a member of one, fails only when it is used, and an undefined value passes through filters.
     * Otherwise every variable that a template names is rendered whole before the template runs.
     */
    readonly defersErrors: boolean;
    /** Filters, tests and lookups follow the revisions of 2.19: `none | bool` is false, `with_items` keeps a dict whole. */
    readonly revisedPlugins: boolean;
    /** `omit` is an object that drops out of lists and text too. Otherwise it is a text that only removes a dict's key. */
    readonly omitsAnywhere: boolean;
    /** An error in an item's templates fails the whole task, and later items do not run. */
    readonly errorEndsLoop: boolean;
    /** @deprecated Use `errorEndsLoop`. */
    readonly undefinedEndsLoop: boolean;
    /** A failure that has no `msg` gets one. */
    readonly failuresHaveMessage: boolean;
    /** A task whose `when` is false is skipped even if its `delegate_to` is undefined. */
    readonly skipsBeforeDelegating: boolean;
}

/** A `dict`: ordered, and keyed by any hashable value. */
export declare type Dict = Map<Value, Value>;

/** What `--diff` shows: two texts, two sets of attributes, or text that is ready to print. */
export declare type Diff = {
    readonly before?: Data;
    readonly after?: Data;
    readonly before_header?: string;
    readonly after_header?: string;
    readonly prepared?: string;
    /** Set in place of a text that is binary, or to the size limit that it is beyond. */
    readonly src_binary?: number;
    readonly dst_binary?: number;
    readonly src_larger?: number;
    readonly dst_larger?: number;
};

declare interface DirectoryOptions extends ChangeOptions {
    readonly parents?: boolean;
    readonly mode?: number;
    /**
     * Lets the host make missing folders above it with the same mode, where that saves round trips. If it does not, the call
     * fails with ENOENT as usual.
     */
    readonly mayMakeParents?: boolean | undefined;
    /** Of the folder itself. If they cannot be given the call fails, and the folder stays. */
    readonly owners?: FileOwners | undefined;
}

/** The arguments of PyYAML's `dump`, with its defaults, except that `allowUnicode` is true unless set. */
declare interface DumpOptions extends RepresentOptions {
    readonly indent?: number | undefined;
    readonly width?: number | undefined;
    readonly explicitStart?: boolean | undefined;
    readonly explicitEnd?: boolean | undefined;
    readonly allowUnicode?: boolean | undefined;
}

/** The text that PyYAML writes through libyaml, byte for byte. */
export declare function dumpYaml(value: Value, options?: DumpOptions): string;

/** The parameters of the modules that edit a file in place. */
export declare const EDIT_PARAMETERS: {
    readonly mode: {
        readonly description: 'The permissions: octal, such as `"0644"`, or symbolic, such as `u=rw,g=r`.';
    };
    readonly owner: {
        readonly type: 'string';
        readonly description: 'The owning user, by name or id.';
    };
    readonly group: {
        readonly type: 'string';
        readonly description: 'The owning group, by name or id.';
    };
    readonly attributes: {
        readonly type: 'string';
        readonly aliases: readonly ['attr'];
        readonly description: 'Flags for `chattr`, such as `+i`.';
    };
    readonly seuser: {
        readonly type: 'string';
        readonly description: 'The user of the SELinux context, or `_default`.';
    };
    readonly serole: {
        readonly type: 'string';
        readonly description: 'The role of the SELinux context, or `_default`.';
    };
    readonly setype: {
        readonly type: 'string';
        readonly description: 'The type of the SELinux context, or `_default`.';
    };
    readonly selevel: {
        readonly type: 'string';
        readonly description: 'The level of the SELinux context, or `_default`.';
    };
    readonly unsafe_writes: {
        readonly type: 'boolean';
        readonly description: "Write in place where renaming cannot work, as on a bind-mounted file. By default, the host's `ANSIBLE_UNSAFE_WRITES` decides.";
    };
    readonly backup: {
        readonly type: 'boolean';
        readonly default: false;
        readonly description: 'Keep the old file beside the new, with the time in its name.';
    };
    readonly validate: {
        readonly type: 'string';
        readonly description: 'A command that must accept the new content before it is put in place. `%s` stands for its path.';
    };
    readonly path: {
        readonly type: 'string';
        readonly format: 'path';
        readonly aliases: readonly ['dest', 'destfile', 'name'];
        readonly description: 'The file to edit.';
    };
    readonly encoding: {
        readonly type: 'string';
        readonly default: 'utf-8';
        readonly description: 'The encoding of the file.';
    };
};

/** A `path`, and any others of `EDIT_PARAMETERS`. */
export declare type EditOptions = Partial<ParamsOf<{
    properties: typeof EDIT_PARAMETERS;
}>> & {
    readonly path: string;
};

/**
 * Edits a text file as `lineinfile` does: in its turn, with mode, owner, label, backup, validation and diff, and not in
 * check mode. `edit` gets undefined if there is no such file, and gives the text that it is to hold.
 */
export declare function editTextFile(context: ModuleContext, options: EditOptions, edit: (text: string | undefined) => string | undefined): Promise<ModuleResult>;

export declare function encodeText(text: string): Buffer;

/** Python's `a == b`. */
export declare function equals(a: Value, b: Value): boolean;

/** What went wrong, in the terms that decide the exit code and how a task ends. */
export declare type ErrorCode = 
/** Bad command-line arguments or settings. */
'usage'
/** A playbook, role, inventory or variables file that cannot be understood. */
| 'parse'
/** A template or expression that is broken, or failed while it ran. */
| 'template'
/** A template needed a variable that has no value. */
| 'undefined' | 'vault'
/** The host cannot be reached, or the connection to it was lost. */
| 'unreachable'
/** sudo or su refused. */
| 'become'
/** Something that Ansible can do and Understudy refuses by name. */
| 'unsupported'
/** Input beyond one of the documented limits. */
| 'limit'
/** Anything else. Its subcode tells the cause. */
| 'failed';

declare interface ErrorDetails {
    readonly origin?: Origin | undefined;
    /** What the user can do about it, such as "Did you mean 'copy'?". */
    readonly hint?: string | undefined;
    readonly cause?: unknown;
}

/** The system errors that modules tell apart, with Linux's numbers and words. */
declare const ERRORS: {
    readonly EPERM: readonly [1, 'Operation not permitted'];
    readonly ENOENT: readonly [2, 'No such file or directory'];
    readonly EIO: readonly [5, 'Input/output error'];
    readonly E2BIG: readonly [7, 'Argument list too long'];
    readonly ENOEXEC: readonly [8, 'Exec format error'];
    readonly EACCES: readonly [13, 'Permission denied'];
    readonly EBUSY: readonly [16, 'Device or resource busy'];
    readonly EEXIST: readonly [17, 'File exists'];
    readonly EXDEV: readonly [18, 'Invalid cross-device link'];
    readonly ENOTDIR: readonly [20, 'Not a directory'];
    readonly EISDIR: readonly [21, 'Is a directory'];
    readonly EINVAL: readonly [22, 'Invalid argument'];
    readonly ETXTBSY: readonly [26, 'Text file busy'];
    readonly ENOSPC: readonly [28, 'No space left on device'];
    readonly EROFS: readonly [30, 'Read-only file system'];
    readonly ENAMETOOLONG: readonly [36, 'File name too long'];
    readonly ENOTEMPTY: readonly [39, 'Directory not empty'];
    readonly ELOOP: readonly [40, 'Too many levels of symbolic links'];
    readonly ETIMEDOUT: readonly [110, 'Connection timed out'];
    readonly ECONNREFUSED: readonly [111, 'Connection refused'];
    readonly ENETUNREACH: readonly [101, 'Network is unreachable'];
    readonly EHOSTUNREACH: readonly [113, 'No route to host'];
    readonly EDQUOT: readonly [122, 'Disk quota exceeded'];
};

export declare type ErrorSubcode = keyof typeof SUBCODES;

/** Python's `re.escape`. */
export declare function escapePattern(text: string): string;

/**
 * The host, for a change or a command that belongs in check mode: one that Ansible makes there too, or a tool's own dry
 * run. Any other is refused in check mode.
 */
export declare function evenInCheckMode(host: Host): Host;

/** Why a task failed, beyond what its result says. */
declare type Explanation = Pick<UnderstudyError, 'origin' | 'hint' | 'trail'>;

declare interface FileAttributes {
    readonly mode?: number | undefined;
    /** A name or an id. */
    readonly owner?: string | number | undefined;
    readonly group?: string | number | undefined;
}

/** Text or bytes, a stream from the controller, or a file that is on the host already. */
declare type FileContent = string | Buffer | {
    readonly open: () => Readable;
    readonly size?: number | undefined;
} | {
    readonly hostPath: string;
};

export declare interface FileInfo {
    readonly path: string;
    readonly type: FileType;
    /** The permission bits, with setuid, setgid and sticky. */
    readonly mode: number;
    readonly uid: number;
    readonly gid: number;
    /** Undefined for an id without a name. */
    readonly owner: string | undefined;
    readonly group: string | undefined;
    readonly size: number;
    readonly inode: number;
    readonly device: number;
    readonly links: number;
    readonly blocks: number;
    readonly blockSize: number;
    readonly deviceType: number;
    /** Seconds since the epoch, with a fraction where the host gives one. */
    readonly atime: number;
    readonly mtime: number;
    readonly ctime: number;
    /** What the task's user may do with it. */
    readonly readable: boolean;
    readonly writable: boolean;
    readonly executable: boolean;
    readonly linkTarget?: string | undefined;
    readonly checksum?: string | undefined;
}

declare type FileOwners = Pick<FileAttributes, 'owner' | 'group'>;

declare interface FileTimes {
    readonly atime?: number | undefined;
    readonly mtime?: number | undefined;
}

declare type FileType = 'file' | 'directory' | 'link' | 'block' | 'character' | 'fifo' | 'socket';

export declare interface Finding {
    readonly kind: FindingKind;
    readonly message: string;
    readonly origin: Origin | undefined;
    readonly hint?: string | undefined;
}

/** An error stops or fails a run that reaches it. The other kinds are things to know first. */
declare type FindingKind = 'error' | 'removed' | 'python' | 'version' | 'hosts' | 'unfollowed';

/** A `float`, boxed so that `1.0` stays apart from `1`. */
export declare class Float {
    readonly value: number;
    constructor(value: number);
}

/** Python's `fnmatch.fnmatchcase`: `*` and `?` match any character, `/` and a leading dot included. */
export declare function fnmatch(name: string, pattern: string): boolean;

/** Python's `json.loads`: integers stay exact, floats stay floats and keys keep their order. */
export declare function fromJson(text: string, observe?: JsonObserver): Value;

/** The groups that a pattern has. */
declare interface Groups {
    readonly groupCount: number;
    readonly names: ReadonlyMap<string, number>;
}

/**
 * A machine as a module sees it: as the task's user, with the task's environment.
 *
 * Calls are served in order, and calls made without waiting share one round trip, so ask
 * independent questions with `Promise.all`. Paths and arguments are data, never shell text.
 * A file operation that the host refuses throws a `HostError`.
 */
export declare interface Host extends Partial<BulkFiles> {
    /** Runs a program, found on PATH. Any exit code resolves; a program that cannot start throws a `HostError`. */
    run(argv: readonly string[], options?: RunOptions): Promise<CommandResult>;
    /** The path of a program on PATH or in the sbin folders. */
    which(program: string): Promise<string | undefined>;
    /** The task's user and environment. Known from connecting, so it costs no round trip. */
    identity(): Promise<Identity>;
    /** Expands `~`, `~user` and `$NAME` as Python does. */
    expandPath(path: string): Promise<string>;
    /** Undefined when nothing is there. */
    stat(path: string, options?: StatOptions): Promise<FileInfo | undefined>;
    /** What is in a folder, in the order that the file system gives, each folder before its contents. */
    list(path: string, options?: ListOptions): Promise<FileInfo[]>;
    /** The paths that match a shell pattern of `*`, `?` and `[...]`. */
    glob(pattern: string): Promise<string[]>;
    /** The path with every link resolved. Its end need not exist. */
    realPath(path: string): Promise<string>;
    /** Follows links. Undefined when nothing is there. */
    readFile(path: string): Promise<Buffer | undefined>;
    /** For files of any size. */
    readStream(path: string): Readable;
    /** Puts a whole new file in place by renaming, so that readers see the old one or the new one. */
    writeFile(path: string, content: FileContent, options?: WriteOptions): Promise<void>;
    makeDirectory(path: string, options?: DirectoryOptions): Promise<void>;
    /** Creates a private file or folder, by default in the host's temporary folder. The caller removes it. */
    makeTemporary(kind: 'file' | 'directory', options?: TemporaryOptions): Promise<string>;
    /** A private folder that is removed when the task ends. */
    scratch(): Promise<string>;
    /** Removes a file, a link or an empty folder; with `recursive`, any folder. Nothing there is no error. */
    remove(path: string, options?: RemoveOptions): Promise<void>;
    rename(from: string, to: string): Promise<void>;
    /** Copies one file with its mode, times and, where allowed, its owner. */
    copyFile(from: string, to: string): Promise<void>;
    link(kind: 'symbolic' | 'hard', target: string, path: string): Promise<void>;
    /** Sets the owner and group first, then the mode, then the times. Follows a link unless `follow` is false. */
    setAttributes(path: string, attributes: FileAttributes & FileTimes & {
        readonly follow?: boolean;
    }): Promise<void>;
    /** Creates the file if it is missing, and sets its times to now. */
    touch(path: string): Promise<void>;
    /**
     * Waits until no other task is editing files on this machine, and keeps them waiting until this task ends.
     * Call it before reading a file in order to rewrite it: several hosts may delegate the same edit to one.
     */
    takeTurn(): Promise<void>;
    /** A TCP stream that starts on the host. */
    connect(address: string, port: number, options?: {
        readonly timeoutMs?: number;
    }): Promise<Duplex>;
}

/** The host refused an operation. The message is the one that Python's OSError would have. */
export declare class HostError extends Error {
    readonly code: HostErrorCode;
    readonly path: string;
    readonly errno: number;
    /** The cause alone, such as "Permission denied". */
    readonly reason: string;
    constructor(code: HostErrorCode, path: string, reason?: string);
}

declare type HostErrorCode = keyof typeof ERRORS;

declare interface HostEvent {
    readonly task: TaskInfo;
    readonly host: string;
    readonly delegate: string | undefined;
}

export declare interface HostStats {
    ok: number;
    changed: number;
    unreachable: number;
    failed: number;
    skipped: number;
    rescued: number;
    ignored: number;
}

declare interface Identity {
    readonly uid: number;
    readonly gid: number;
    readonly groups: readonly number[];
    readonly user: string;
    readonly umask: number;
    readonly cwd: string;
    readonly environment: Readonly<Record<string, string>>;
    /** The same without the task's own `environment`. */
    readonly loginEnvironment?: Readonly<Record<string, string | undefined>> | undefined;
}

/** A pattern's methods, for a text or a pattern that may be slow to match. */
declare interface InterruptiblePattern {
    search(text: string): Promise<Match | undefined>;
    match(text: string): Promise<Match | undefined>;
    findAll(text: string, count?: number): Promise<Match[]>;
    subn(replacement: Replacement, text: string, count?: number): Promise<[string, number]>;
}

export declare function isDict(value: unknown): value is Dict;

/** Told where each member of a container starts, as an offset into the text. */
declare type JsonObserver = (container: Dict | Value[], key: Value, offset: number) => void;

declare interface JsonOptions {
    readonly indent?: number | string | undefined;
    readonly sortKeys?: boolean | undefined;
    /** True unless set. */
    readonly ensureAscii?: boolean | undefined;
    /** Between members, and after a key. */
    readonly separators?: readonly [string, string] | undefined;
    /** Never fails: what JSON has no form for is written as its text, and keys are sorted as text. */
    readonly lenient?: boolean | undefined;
}

/** The keyword arguments of a call. */
declare type Keywords = ReadonlyMap<string, Value>;

/** Most mirror the flag of ansible-playbook with that name. What is left out comes from ansible.cfg and ANSIBLE_*. */
export declare interface LibraryOptions {
    /** Where relative paths start and ansible.cfg is looked for. By default, the process's. */
    readonly cwd?: string;
    /** By default, the process's. Any setting can be given here by its ANSIBLE_* name. */
    readonly environment?: Readonly<Record<string, string | undefined>>;
    /** Files, folders, scripts, or lists such as `web1,web2,`. */
    readonly inventory?: string | readonly string[];
    readonly limit?: string;
    /** As with `--extra-vars`, text in it is rendered as a template. */
    readonly extraVars?: DataObject;
    readonly tags?: readonly string[];
    readonly skipTags?: readonly string[];
    readonly startAtTask?: string;
    readonly check?: boolean;
    readonly diff?: boolean;
    readonly forks?: number;
    readonly verbosity?: number;
    readonly connection?: string;
    readonly user?: string;
    readonly privateKeyFile?: string;
    readonly connectionPassword?: string;
    readonly become?: boolean;
    readonly becomeUser?: string;
    readonly becomePassword?: string;
    readonly vaultPasswordFiles?: readonly string[];
    /** Modules, filters, tests, lookups and reporters, for this run only. */
    readonly plugins?: Plugins;
    /** Emit `output` events while commands run. */
    readonly reportsOutput?: boolean;
    readonly onEvent?: (event: RunEvent) => void;
    /** Stops the run as Ctrl-C does. Its status is then `interrupted`. */
    readonly signal?: AbortSignal;
}

/** Ways to merge two lists. `_rp` first removes from the old list what the new one has. */
declare const LIST_MERGES: {
    replace: (_: Value[], b: Value[]) => Value[];
    keep: (a: Value[]) => Value[];
    append: (a: Value[], b: Value[]) => Value[];
    prepend: (a: Value[], b: Value[]) => Value[];
    append_rp: (a: Value[], b: Value[]) => Value[];
    prepend_rp: (a: Value[], b: Value[]) => Value[];
};

declare type ListMerge = keyof typeof LIST_MERGES;

declare interface ListOptions extends Omit<StatOptions, 'rough'> {
    /** How many levels to go down; 1 by default. */
    readonly depth?: number | undefined;
}

export declare function loadAllYaml(text: string, options: LoadOptions): Value[];

declare interface LoadOptions extends ConstructOptions {
    /** For origins and messages. */
    readonly file: string;
}

/** The one document in a text, as Ansible reads it; null when there is none. */
export declare function loadYaml(text: string, options: LoadOptions): Value;

/** Gives a list, usually of one item for each term. */
export declare type Lookup = (context: LookupContext) => readonly Data[] | Promise<readonly Data[]>;

export declare interface LookupContext {
    readonly terms: readonly PlainData[];
    readonly options: Readonly<Record<string, PlainData>>;
    /** A rendered variable of the task's host. */
    variable(name: string): Promise<PlainData | undefined>;
}

/** A match. `start` and `end` are offsets for JavaScript's `slice`. */
declare class Match {
    readonly text: string;
    readonly start: number;
    readonly end: number;
    /** `offsets` has the start and the end of each group, from group 0; both are negative for one that took no part. */
    constructor(subject: string, offsets: readonly number[], pattern: Groups);
    /** Where a group starts and ends; undefined when it took no part in the match. */
    span(key: number | string): [number, number] | undefined;
    /** A group by number or name; undefined when it took no part in the match. */
    group(key?: number | string): string | undefined;
    groups(): (string | undefined)[];
    /** Fills in `\1`, `\g<name>` and escapes such as `\n`. */
    expand(template: string): string;
}

/** A new dict in which `b` overrides `a`. Neither is changed. */
export declare function mergeDicts(a: Dict, b: Dict, options?: MergeOptions): Dict;

declare interface MergeOptions {
    /** Merge dicts found under the same key. False unless set. */
    readonly recursive?: boolean;
    readonly listMerge?: ListMerge;
}

/** The permission bits that a parameter with `format: 'mode'` asks of a file. A symbolic mode builds on those it has. */
export declare function modeBits(host: Host, mode: string, file: Pick<FileInfo, 'path' | 'type' | 'mode'>): Promise<number>;

/** A module of any schema, as the registry holds it. */
export declare type Module = Omit<ModuleDefinition, 'run'> & {
    run(context: ModuleContext<never>): ModuleResult | Dict | Promise<ModuleResult | Dict>;
};

export declare interface ModuleContext<Params = unknown> {
    readonly params: Params;
    /** The arguments as the task gave them: rendered, but not checked or coerced. */
    readonly args: Dict;
    readonly host: Host;
    readonly controller: Controller;
    /** Report what would change, and change nothing. */
    readonly checkMode: boolean;
    /** The user wants to see `diff` in the result. */
    readonly diffMode: boolean;
    /** Set for a module with `detaches` when the task has `async`: the seconds that its job may take. */
    readonly asyncSeconds: number | undefined;
    /** Aborted by the task's timeout and by Ctrl-C. */
    readonly signal: AbortSignal;
}

export declare interface ModuleDefinition<Schema extends ParametersSchema = ParametersSchema> {
    /** The full name, such as `ansible.builtin.copy`. */
    readonly name: string;
    readonly aliases?: readonly string[];
    /** One sentence for the reference page. */
    readonly summary: string;
    /** More for that page: limits, differences from Ansible, how it was tested. */
    readonly notes?: readonly string[];
    readonly parameters: Schema;
    /** The keys of its result, each with a description. */
    readonly returns?: Readonly<Record<string, string>>;
    /** Without it, the task is skipped in check mode. */
    readonly supportsCheckMode?: boolean;
    /** Without `supportsCheckMode`: it is skipped even if its arguments are wrong, as Ansible's action plugins are. */
    readonly skipsUnchecked?: boolean;
    /**
     * As in Ansible, a null fails the task where a parameter with a type is required, or has a default or choices. From 2.19 it
     * is the empty text for a string. Without this, a null counts as not given.
     */
    readonly checksNulls?: boolean;
    /**
     * Set for a module that cannot change a host, so that `--resume` may run it again unasked. `controller`: it never
     * uses `host`. `facts`: it only reads, and with `forks` unset it runs on up to 50 hosts at once.
     */
    readonly kind?: 'controller' | 'facts';
    /** @deprecated Use `kind`. */
    readonly reach?: 'controller' | 'facts';
    /**
     * How `understudy plan` treats it. Without this it is asked in check mode, and is listed as one that would run if it has
     * none, or gets to a command without `readOnly` there.
     *
     * - `overlay`: it changes nothing but through `host` and `controller.local`. It is run as for real, with its writes
     *   going to the plan's overlay, and its commands, but for those with `readOnly`, listed and not run.
     * - `reads`: the same, and it changes nothing at all.
     * - `command`: the same as `overlay`, and what it runs is the user's own command.
     * - `dry run`: it is asked in check mode, and the commands that it runs even there change nothing.
     * - `sets`: of the kind `controller`, and it sets the variables that its arguments name.
     * - `waits`: it only waits, and is passed over.
     * - `never`: it may act even in check mode, and is only listed.
     */
    readonly plan?: 'overlay' | 'reads' | 'command' | 'dry run' | 'sets' | 'waits' | 'never';
    /**
     * The items of a loop may run side by side, to share their round trips; each still gets the answers that it would have had
     * in its turn. So until its first change it may be stopped and run again. It must act only through `host`, mark as
     * `readOnly` only what can be run at any time, never wait for something to happen, and set no facts or variables.
     */
    readonly overlaps?: boolean;
    /** It gathers the facts that a play's `environment` may be built from, and so runs without those variables. */
    readonly gathersFacts?: boolean;
    /**
     * How reporters show its results. `message`: only `msg`, at any verbosity, as for `debug`. `output`: ad hoc, as the
     * text that a command printed.
     */
    readonly display?: 'message' | 'output';
    /** It runs once for all the hosts of a batch, as `pause` and `add_host` do. */
    readonly oncePerBatch?: boolean;
    /** False if it needs the run while it works, as for the controller's files. A task with `async` then fails. */
    readonly supportsAsync?: boolean;
    /** Under `async` it detaches on the host by itself. Other modules become jobs on the controller. */
    readonly detaches?: boolean;
    /** Arguments that are conditions or expressions, and so reach it unrendered, as `that` reaches `assert`. */
    readonly unrendered?: readonly string[];
    run(context: ModuleContext<ParamsOf<Schema>>): ModuleResult | Dict | Promise<ModuleResult | Dict>;
}

/** Thrown by a module to fail its task with a message and, optionally, more of a result. */
export declare class ModuleFailure extends Error {
    /** What the user can do about it. It is shown, but is no part of the result. */
    readonly hint?: string | undefined;
    readonly result: ModuleResult;
    constructor(message: string, result?: ModuleResult | CommandResult, 
    /** What the user can do about it. It is shown, but is no part of the result. */
    hint?: string | undefined, 
    /** With an `UnderstudyError` as its `cause`, the failure is shown with that error's place. */
    options?: ErrorOptions);
}

/**
 * What a module returns, with Ansible's names. `stdout_lines` and `stderr_lines` are added for it,
 * and an `rc` other than 0 fails the task unless `failed` says otherwise.
 */
export declare interface ModuleResult extends DataObject {
    readonly changed?: boolean;
    readonly failed?: boolean;
    readonly skipped?: boolean;
    readonly diff?: Diff | readonly Diff[];
    readonly warnings?: readonly string[];
}

declare interface NewFile {
    /** Without a slash. */
    readonly name: string;
    /** A few bytes, or a folder of the host that has a file of this name. */
    readonly content: Buffer | {
        readonly hostFolder: string;
    };
    /** Without it, the umask decides. A copy of a file of the host must have one. */
    readonly mode?: number | undefined;
}

declare type Operator = '+' | '-' | '*' | '/' | '//' | '%' | '**';

/** A place in a user's file. Lines and columns count from 1. */
declare interface Origin {
    readonly file: string;
    readonly line?: number;
    readonly column?: number;
}

/** JSON Schema's own limits, checked after coercion. */
declare interface ParameterConstraints {
    readonly minimum?: number;
    readonly maximum?: number;
    readonly multipleOf?: number;
    readonly minLength?: number;
    readonly maxLength?: number;
    readonly pattern?: string;
    readonly minItems?: number;
    readonly maxItems?: number;
    readonly uniqueItems?: boolean;
}

/** Rules between an object's properties. */
declare interface ParameterRules {
    readonly required?: readonly string[];
    readonly mutuallyExclusive?: readonly (readonly string[])[];
    readonly requiredTogether?: readonly (readonly string[])[];
    readonly requiredOneOf?: readonly (readonly string[])[];
    /** When `name` has `value`, all of `requires` must be given; with `any`, at least one. */
    readonly requiredIf?: readonly {
        readonly name: string;
        readonly value: string | number | boolean;
        readonly requires: readonly string[];
        readonly any?: boolean;
    }[];
    readonly dependentRequired?: Readonly<Record<string, readonly string[]>>;
}

/** A JSON Schema for one parameter, with the keywords that Ansible's argument specs add. */
export declare interface ParameterSchema extends ParameterRules, ParameterConstraints {
    /** Arguments are coerced to it as Ansible does. Without one, any value passes as it is. */
    readonly type?: 'string' | 'boolean' | 'integer' | 'number' | 'array' | 'object';
    readonly description?: string;
    /**
     * For a string. `path`: a path on the host, in which `~` and `$NAME` are expanded. `mode`: permissions, such as `0600`
     * or `u+x`, which stay octal even if YAML has read them as a number.
     */
    readonly format?: 'path' | 'mode';
    readonly enum?: readonly (string | number | boolean)[];
    readonly default?: string | number | boolean | readonly (string | number)[];
    readonly items?: ParameterSchema;
    /** An object without properties is a free `Dict`. */
    readonly properties?: Readonly<Record<string, ParameterSchema>>;
    readonly aliases?: readonly string[];
    /** The value is masked wherever it appears in the result. */
    readonly secret?: boolean;
    /** The same, but only if the boolean parameter of this name is true. */
    readonly secretIf?: string;
    /** An exception to the module's `checksNulls`. A null that is taken is false for a boolean, and otherwise not given. */
    readonly takesNull?: boolean;
    /** Ansible has this parameter and Understudy does not: any value but the default is refused, with this reason. */
    readonly unsupported?: string;
}

/** The schema of all of a module's parameters. Free-form text arrives as `_raw_params`. */
export declare interface ParametersSchema extends ParameterRules {
    readonly properties: Readonly<Record<string, ParameterSchema>>;
    /** Accept any other parameter too, and leave it in `args`. */
    readonly additionalProperties?: boolean;
    /** Refuse any other parameter first, and as "Invalid options", as some of Ansible's action plugins do. */
    readonly saysInvalidOptions?: boolean;
}

/** A module's checked parameters. One that is missing or null is `undefined`, unless it has a default. */
export declare type ParamsOf<S extends {
    readonly properties: object;
}> = {
    readonly [Name in AlwaysSet<S>]: ArgumentOf<S['properties'][Name]>;
} & {
    readonly [Name in Exclude<keyof S['properties'], AlwaysSet<S>>]?: ArgumentOf<S['properties'][Name]>;
};

/** A keyword's or parameter's boolean, in any of Ansible's spellings. */
export declare function parseBoolean(value: Value | undefined): boolean | undefined;

/**
 * A regular expression with the syntax, the methods and the answers of Python's `re`. One that backtracks too long
 * throws an error with the code `limit`, and nothing else runs until then: see `interruptible`.
 */
declare class Pattern {
    readonly source: string;
    constructor(source: string, flags: PatternFlags);
    get groupCount(): number;
    search(text: string): Match | undefined;
    /** A match at the start of the text. */
    match(text: string): Match | undefined;
    fullmatch(text: string): Match | undefined;
    /** Where a named group of the first match starts and ends, as offsets for `slice`. */
    span(text: string, name: string): [number, number] | undefined;
    /** Every match, like `finditer`; at most `count` of them unless that is 0. */
    findAll(text: string, count?: number): Match[];
    sub(replacement: Replacement, text: string, count?: number): string;
    /** The new text, and the number of replacements. */
    subn(replacement: Replacement, text: string, count?: number): [string, number];
    /** The pieces between matches, with each match's groups among them. */
    split(text: string, count?: number): (string | undefined)[];
    /** The same pattern, but other hosts go on while it matches, and it throws the signal's reason once aborted. */
    interruptible(signal: AbortSignal): InterruptiblePattern;
}

declare interface PatternFlags {
    readonly ignoreCase?: boolean | undefined;
    readonly multiline?: boolean | undefined;
    readonly dotAll?: boolean | undefined;
    readonly verbose?: boolean | undefined;
    readonly ascii?: boolean | undefined;
    /** `\B` matches an empty text, as it does from Python 3.14. */
    readonly emptyIsNoBoundary?: boolean | undefined;
}

/** What `JSON.parse` could give, and integers too large for a number. */
export declare type PlainData = null | boolean | number | bigint | string | PlainData[] | {
    [key: string]: PlainData;
};

/** Modules, filters, tests, lookups and reporters, together. */
export declare type Plugins = PluginsOf<RunEvent>;

/** What an npm package, or a program that embeds Understudy, adds. `Event` is what reporters are given. */
declare interface PluginsOf<Event> {
    readonly modules?: readonly Module[];
    readonly filters?: Readonly<Record<string, TemplateFunction>>;
    readonly tests?: Readonly<Record<string, TemplateFunction<boolean>>>;
    readonly lookups?: Readonly<Record<string, Lookup>>;
    readonly reporters?: readonly ((event: Event) => void)[];
}

/**
 * Any other object that a template can hold: a date, bytes, a macro, a view of variables. The optional
 * methods are Python's protocols; one that returns `undefined` declines.
 */
declare abstract class PyObject {
    /** What `type_debug` prints. */
    abstract readonly typeName: string;
    abstract repr(): string;
    str?(): string;
    truthy?(): boolean;
    equals?(other: Value): boolean;
    compare?(other: Value): number | undefined;
    /** `reflected` is set when this object is the right operand. */
    operate?(operator: Operator, other: Value, reflected: boolean): Value | undefined;
    attribute?(name: string): Value | undefined;
    item?(key: Value): Value | undefined;
    iterate?(): readonly Value[];
    contains?(item: Value): boolean;
    call?(args: readonly Value[], keywords: Keywords): Value;
    /** The plain data that stands for this object in JSON and YAML. */
    toData?(): Value;
    /** Throws if this object only stands in for a value that is missing. */
    assertDefined?(): void;
    /** @deprecated The former name of `assertDefined`. */
    demand?(): void;
}

/** For a tool that only reads, and whose output is parsed. */
export declare const READ_ONLY: RunOptions;

declare interface Recap {
    readonly stats: ReadonlyMap<string, Readonly<HostStats>>;
    /** From set_stats, by host; `_run` holds what is for the whole run. */
    readonly customStats: ReadonlyMap<string, Dict>;
}

declare interface RemoveOptions extends ChangeOptions {
    readonly recursive?: boolean;
}

/** A template such as `\1-\g<name>`, or a function whose result is used as it is. */
declare type Replacement = string | ((match: Match) => string);

/** If it returns a promise, the run waits for that before it ends. */
export declare type Reporter = (event: RunEvent) => void;

/** Python's `repr(value)`. */
export declare function repr(value: Value): string;

declare interface RepresentOptions {
    /** True unless set. */
    readonly sortKeys?: boolean | undefined;
    /** Null writes in flow style only those collections that hold no other. False unless set. */
    readonly defaultFlowStyle?: boolean | null | undefined;
    readonly defaultStyle?: ScalarStyle | undefined;
}

/** Makes an HTTP request from the host, as `uri` does. Any status resolves; no answer at all fails the task. */
export declare function request(context: ModuleContext, url: string, options?: RequestOptions): Promise<Answer>;

export declare interface RequestOptions {
    /** `GET` unless set. In check mode, any but that and `HEAD` is refused. */
    readonly method?: string;
    readonly headers?: Readonly<Record<string, string>>;
    /** Sent as JSON. */
    readonly json?: PlainData;
    /** Any other parameters of `uri`, such as `body`, `timeout` or `validate_certs`. */
    readonly more?: DataObject;
}

declare type RequiredNames<S> = S extends {
    readonly required: readonly (infer Name)[];
} ? Name : never;

export declare interface ResultEvent extends HostEvent {
    readonly status: Status;
    /** With Ansible's keys. Under `no_log` it only says that it is censored. */
    readonly result: Dict;
    readonly explanation: Explanation | undefined;
    /** The task ran in diff mode, so the user wants to see the result's `diff`. */
    readonly diffMode?: boolean | undefined;
}

/** Likewise, and any exit code but 0 fails the task with the tool's own words. */
export declare function runChecked(host: Host, argv: readonly string[], options?: RunOptions): Promise<CommandResult>;

/** Everything that a run has to say. Secrets are removed before an event is made. */
export declare type RunEvent = {
    readonly type: 'playbook-start';
    readonly file: string;
    readonly name: string;
    readonly plays: number;
} | {
    readonly type: 'play-start';
    readonly name: string;
    readonly patterns: readonly string[];
    readonly hosts: readonly string[];
    readonly inLockstep: boolean;
    readonly origin?: Origin | undefined;
} | {
    readonly type: 'no-hosts-matched' | 'no-hosts-remaining';
} | {
    readonly type: 'task-start';
    readonly task: TaskInfo;
    readonly hosts: readonly string[];
} | {
    readonly type: 'host-start' | 'host-end';
    readonly task: TaskInfo;
    readonly host: string;
} | TaskEvent | ({
    readonly type: 'result';
    readonly hasItems: boolean;
    readonly ignored: boolean;
} & ResultEvent) | {
    readonly type: 'included';
    readonly task: TaskInfo;
    /** A file's path or a role's name. */
    readonly what: string;
    readonly hosts: readonly string[];
    readonly label: Value | undefined;
} | {
    readonly type: 'notified';
    readonly handler: string;
    readonly host: string;
} | {
    readonly type: 'warning' | 'deprecation' | 'notice';
    readonly text: string;
} | {
    readonly type: 'message';
    readonly text: string;
    /** Shown from this many `-v` on. */
    readonly verbosity: number;
    /** Set for what a callback plugin prints, which has its own line ends and colours. */
    readonly stream?: 'stdout' | 'stderr';
} | ({
    readonly type: 'recap';
} & Recap);

export declare interface RunOptions extends ChangeOptions {
    readonly cwd?: string | undefined;
    /** Added to the task's environment. */
    readonly environment?: Readonly<Record<string, string>> | undefined;
    readonly stdin?: string | Buffer | undefined;
    readonly umask?: number | undefined;
    /**
     * The program is the user's own, so it may do anything: die of a signal, leave children that hold
     * its output, reopen /dev/stdout, change sudoers. Guarding against that costs the host a few more
     * processes, which a module's calls to well-known tools can do without.
     */
    readonly isolated?: boolean | undefined;
    /** @deprecated Use `isolated`. */
    readonly untamed?: boolean | undefined;
    /** The program only reads, and changes nothing on the host. */
    readonly readOnly?: boolean | undefined;
    /** Called when the program's turn has come, if it had to wait behind an earlier item of a loop. */
    readonly onStart?: (() => void) | undefined;
    /** Called with output as it arrives. */
    readonly onOutput?: ((chunk: Buffer, stream: 'stdout' | 'stderr') => void) | undefined;
}

/**
 * Runs a playbook, or several in turn, and prints nothing. A failed task shows in the result; a playbook that
 * cannot be run rejects with an `UnderstudyError`. Any number of runs can go on at once.
 */
export declare function runPlaybook(playbook: string | readonly string[], options?: LibraryOptions): Promise<RunResult>;

export declare interface RunResult extends Recap {
    readonly status: 'ok' | 'failed' | 'unreachable' | 'interrupted';
}

/** Runs a tool from PATH or the sbin folders, and fails the task if the host does not have it. */
export declare function runTool(host: Host, argv: readonly string[], options?: RunOptions): Promise<CommandResult>;

declare type ScalarStyle = '' | "'" | '"' | '|' | '>';

/** Python's `shlex.quote`. */
export declare function shellQuote(text: string): string;

/** Python's `shlex.split`. With `comments`, an unquoted `#` ends the line, even inside a word. */
export declare function shlexSplit(text: string, options?: {
    readonly comments?: boolean;
}): string[];

/** Python's `str.splitlines`. */
export declare function splitLines(text: string, keepEnds?: boolean): string[];

declare interface StatOptions {
    readonly follow?: boolean | undefined;
    /** Also digest the content, if it is a readable regular file. */
    readonly checksum?: ChecksumAlgorithm | undefined;
    /**
     * The caller uses neither the inode, the blocks, the times, nor a folder's size and links, which may then be wrong or NaN. In
     * a loop, the description and the content of a file that the item before has written are then known without asking, and new
     * folders share one description of their parent.
     */
    readonly rough?: boolean | undefined;
}

export declare type Status = 'ok' | 'changed' | 'skipped' | 'failed' | 'unreachable';

/** Causes that a caller may want to tell apart, each with the code that it belongs to. */
declare const SUBCODES: {
    /** A playbook, or a file of tasks, variables or hosts, is not on the controller. */
    readonly 'file-not-found': 'failed';
    /** It is there, and cannot be read. */
    readonly 'file-unreadable': 'failed';
    readonly 'role-not-found': 'failed';
    readonly 'module-not-found': 'failed';
    /** A task names a module that does not exist. */
    readonly 'unknown-module': 'parse';
    /** A collection says that it has removed a module or plugin, or its routing leads nowhere. */
    readonly 'plugin-removed': 'failed';
    /** Up to 2.18, Ansible does not expect this of a template, and so fails only the loop item that met it. */
    readonly 'python-exception': 'template';
    readonly 'handler-not-found': 'failed';
    readonly 'variable-not-found': 'failed';
    /** A pattern or a limit names no host. */
    readonly 'host-not-found': 'failed';
    /** No source of the inventory could be read. */
    readonly 'bad-inventory': 'failed';
    /** A task or a role asks for what cannot be done, such as a `meta` action that does not exist. */
    readonly 'bad-task': 'failed';
    /** A user's own module, plugin or reporter cannot be loaded. */
    readonly 'bad-plugin': 'failed';
    /** A module gave up without a result, so `failed_when` and `until` have no say. */
    readonly 'task-aborted': 'failed';
    /** A callback plugin asked for the run to end. */
    readonly 'stopped-by-plugin': 'failed';
    /** A task's `timeout`, or its `async` limit, ran out. */
    readonly timeout: 'failed';
    readonly 'nothing-to-resume': 'failed';
    /** Going on could repeat or skip a step, or undo a later run. */
    readonly 'unsafe-to-resume': 'failed';
    /** A step may or may not have taken effect, and the user has not said what to do. */
    readonly 'step-in-flight': 'usage';
    /** The run that the journal belongs to is still alive. */
    readonly 'run-in-progress': 'failed';
    readonly 'journal-unreadable': 'failed';
    /** Planning again does not give the plan that was saved. */
    readonly 'plan-outdated': 'failed';
};

/** What a task tells while it runs. */
declare type TaskEvent = ({
    readonly type: 'item-result';
    readonly label: Value;
} & ResultEvent) | ({
    readonly type: 'retry';
    readonly retriesLeft: number;
    readonly result: Dict;
} & HostEvent) | ({
    readonly type: 'async';
    readonly state: 'polled' | 'ok' | 'failed';
    readonly jobId: string;
} & HostEvent) | ({
    readonly type: 'output';
    readonly stream: 'stdout' | 'stderr';
    readonly chunk: Buffer;
} & HostEvent);

export declare interface TaskInfo {
    /** The same for all hosts that run this task together. */
    readonly id: number;
    /** With its role's name in front. */
    readonly title: string;
    readonly role: string | undefined;
    /** As the playbook wrote it. */
    readonly action: string;
    /** The full name of its module, if that is not computed. */
    readonly module: string | undefined;
    /** How that module asks for its results to be shown. */
    readonly display?: Module['display'];
    readonly origin: Origin | undefined;
    readonly isHandler: boolean;
    /** Its arguments as they are written, unless it may have `no_log`. */
    readonly args?: Dict | undefined;
}

/** How a template file is read: the `template` module's parameters, which a `#jinja2:` header overrides. */
declare interface TemplateFileOptions {
    readonly blockStart?: string | undefined;
    readonly blockEnd?: string | undefined;
    readonly variableStart?: string | undefined;
    readonly variableEnd?: string | undefined;
    readonly commentStart?: string | undefined;
    readonly commentEnd?: string | undefined;
    readonly trimBlocks?: boolean | undefined;
    readonly lstripBlocks?: boolean | undefined;
    readonly newline?: string | undefined;
    /** The name as the task wrote it, for `template_path`. */
    readonly name?: string | undefined;
    /** For `template_destpath`. */
    readonly destination?: string | undefined;
}

/**
 * A filter or a test. It gets plain JavaScript values: its operand, its arguments and, if the template gave any
 * by keyword, one more object that holds those.
 */
export declare type TemplateFunction<Result = Data> = (...args: never[]) => Result | Promise<Result>;

declare interface TemporaryOptions {
    readonly directory?: string | undefined;
    readonly prefix?: string | undefined;
    readonly suffix?: string | undefined;
}

export declare function toDict(data: DataObject): Dict;

/** Python's `json.dumps`, byte for byte. */
export declare function toJson(value: Value, options?: JsonOptions): string;

/** A value as plain JavaScript. It loses the difference between `1` and `1.0`, and keys become text. */
export declare function toPlain(value: Value): PlainData;

/** Python's `str(value)`. */
export declare function toStr(value: Value): string;

export declare function toValue(data: Data): Value;

/** Python's `bool(value)`. */
export declare function truthy(value: Value | undefined): boolean;

export declare class Tuple {
    readonly items: readonly Value[];
    constructor(items: readonly Value[]);
    /** A member by name, in a named tuple. */
    field(_name: string): Value | undefined;
}

/** A fault in the user's input or on a host. It is shown as a message; any other error is a bug. */
export declare class UnderstudyError extends Error {
    readonly code: ErrorCode;
    /** The cause within that code, where it has several. */
    readonly subcode: ErrorSubcode | undefined;
    /** The innermost known place. Outer layers fill it in only while it is unset. */
    origin: Origin | undefined;
    hint: string | undefined;
    /** How the run got there, innermost first: the variables being rendered, then the includes. */
    readonly trail: {
        readonly what: string;
        readonly origin?: Origin | undefined;
    }[];
    constructor(code: ErrorCode | ErrorSubcode, message: string, details?: ErrorDetails);
    /** A copy that says something else. One error may reach several tasks, so its own message is never edited. */
    withMessage(message: string): UnderstudyError;
}

/**
 * Python's data model, which playbooks see through every template.
 *
 * An `int` is a `number` while it is a safe integer and a `bigint` only beyond, so `===` compares
 * two of them. A `str` is a primitive that keeps invalid bytes as lone surrogates.
 */
export declare type Value = null | boolean | number | bigint | string | Float | Value[] | Tuple | Dict | PyObject;

/** The attributes are set before the file is in place. Without a mode, the umask decides. */
declare interface WriteOptions extends FileAttributes, ChangeOptions {
    /** Its time of modification, in seconds since the epoch. */
    readonly modified?: number | undefined;
    /** Where renaming cannot work, as on a bind-mounted file, write in place. */
    readonly unsafe?: boolean | undefined;
    /** Take over the ACL and extended attributes of the file that is replaced, where the host has GNU cp. */
    readonly inherit?: boolean | undefined;
    /** That file, as just seen. It spares the host the work of setting what stays the same. */
    readonly replaces?: Pick<FileInfo, 'gid' | 'mode'> | undefined;
}

export { }
