// Made by `pnpm generate`. A change here is a change to the public API.
import type { ConnectionOptions } from 'node:tls';
import type { Duplex } from 'node:stream';
import type { Readable } from 'node:stream';
import type { Writable } from 'node:stream';

/** One task, as the `ansible` command takes it. */
export interface AdhocTask {
    readonly pattern: string;
    readonly module: string;
    /** `key=value` or free-form text, or a JSON object. */
    readonly args: string | undefined;
    /** Such as `async`, `poll` and `timeout`. */
    readonly keywords?: DataObject;
}

type AlwaysSet<S extends {
    readonly properties: object;
}> = {
    [Name in keyof S['properties']]: Name extends RequiredNames<S> ? Name : S['properties'][Name] extends {
        readonly default: unknown;
    } ? Name : never;
}[keyof S['properties']];

/** Where a match may lie, by the names of Python's methods: anywhere, at the start, or over the whole text. */
type Anchoring = 'search' | 'match' | 'fullmatch';

type AnySetting = SettingTypes[keyof SettingTypes] | undefined;

/** The TypeScript type of an argument that passed its schema. */
type ArgumentOf<S> = S extends {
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

export interface AskOptions {
    readonly echo: boolean;
    /** Wait this long instead of for a line, and resolve to undefined. */
    readonly seconds?: number | undefined;
    /** Ctrl-C offers the choice between going on and aborting, as in `pause`. */
    readonly offersToContinue?: boolean;
}

type AskSecret = (question: string) => Promise<string>;

type Attributes = Parameters<Host['setAttributes']>[1];

export interface BecomeSettings {
    readonly method: string;
    readonly user: string;
    readonly password?: string | undefined;
    readonly executable?: string | undefined;
    readonly flags?: string | undefined;
    /** Run sudo anew for every task, as Ansible does, instead of keeping root's shell. */
    readonly perTask: boolean;
}

/**
 * One definition of a variable. A binding never changes: a new value is a new binding, so its
 * identity says whether a rendered result can be reused.
 */
export interface Binding {
    readonly value: Value;
    /** Only trusted text is rendered. Results, facts and whatever was built from them are not. */
    readonly trusted: boolean;
    /** Set when the value is known to hold no template, so rendering need not walk it. */
    readonly literal?: boolean;
    readonly origin?: Origin | undefined;
    /** Carried over from the `Rendered` that this value came from, as by set_fact. */
    readonly verbatim?: ReadonlySet<string> | undefined;
}

export interface CheckResult {
    readonly findings: readonly Finding[];
    readonly tasks: number;
    /** The ansible-core that a run would stand in for. */
    readonly ansibleVersion: string;
}

interface CheckedArguments {
    readonly params: Params;
    /** Ansible's messages, in its order. A task fails with the first. */
    readonly faults: readonly string[];
    /** For a name that is not a parameter, the one that was probably meant. */
    readonly hint: string | undefined;
    /** The texts of the parameters that are marked `secret`. */
    readonly secrets: readonly string[];
    readonly warnings: readonly string[];
}

export type ChecksumAlgorithm = 'md5' | 'sha1' | 'sha224' | 'sha256' | 'sha384' | 'sha512';

/** The collections on disk: beside playbooks, on the configured path, and in Python's site-packages. */
export declare class Collections {
    constructor(settings: Settings, files: DataFiles);
    addPlaybookFolder(folder: string): void;
    /** The `ansible_collections` folders, in the order that they are searched. */
    roots(): string[];
    folderOf(collection: string): string | undefined;
    /** A role or playbook by its full name, in which further dots stand for folders. */
    find(kind: 'roles' | 'playbooks', fullName: string): string | undefined;
    /** A member of the collection's meta/runtime.yml, such as `plugin_routing`, `modules`, NAME, `redirect`. */
    runtime(collection: string, ...keys: string[]): Value | undefined;
    /** Where `pip install ansible` puts collections. No Python is started to find out. */
    sitePackages(): string[];
}

export interface CommandResult {
    /** The exit code; for an isolated program that a signal ended, minus the signal's number. */
    readonly rc: number;
    /** Invalid bytes are kept as lone surrogates; `encodeText` gives them back. */
    readonly stdout: string;
    readonly stderr: string;
}

export interface ConnectionEnvironment {
    /** The controller's environment: HOME, SSH_AUTH_SOCK, UNDERSTUDY_SSH and so on. */
    readonly environment: Readonly<Record<string, string | undefined>>;
    /** Asks on the terminal for a key's passphrase or whether to trust a host. Absent without a terminal. */
    readonly ask?: ((question: string, options: {
        readonly echo: boolean;
    }) => Promise<string>) | undefined;
    /** A line for `-vvv`. */
    debug(address: string, message: string): void;
    warn(message: string): void;
    /** Called for each batch of requests that goes to a host's shell, so that tests can count them. */
    readonly onRoundTrip?: ((address: string) => void) | undefined;
}

/** Everything that decides how a task reaches its host, resolved from settings, keywords and variables. */
export interface ConnectionSettings {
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
    /** The words of `ansible_docker_extra_args` or `ansible_podman_extra_args`. */
    readonly containerArguments: readonly string[];
    readonly remoteTmp: string;
    /** `ansible_shell_executable`. */
    readonly shellExecutable: string;
    readonly become?: BecomeSettings | undefined;
}

/** The open connections and shells of one run. */
export interface Connections {
    lease(settings: ConnectionSettings, options: LeaseOptions): Lease;
    /** Closes the connections of this login, so that the next call logs in afresh. */
    reset(settings: ConnectionSettings): Promise<void>;
    close(): Promise<void>;
}

interface ConstructOptions {
    /** Told of duplicate keys. */
    readonly warn?: ((message: string) => void) | undefined;
    /** Reads as plain PyYAML does: without trying JSON first, where `1e3` is a number, and without Ansible's tags. */
    readonly plain?: boolean;
}

/** The run as a module sees it: what Ansible gives to action plugins. */
export interface Controller {
    /** The task's host, and the one that it is delegated to, by their inventory names. */
    readonly hostName: string;
    readonly delegate: string | undefined;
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
    /** A rendered variable of the task's host. */
    variable(name: string): Promise<Value | undefined>;
    /** A variable that says how to work on the host, such as `ansible_python_interpreter`: the delegate's, if there is one. */
    connectionVariable(name: string): Promise<Value | undefined>;
    /** A known fact, such as `pkg_mgr`, of the host that the task acts on: the delegate, if there is one. */
    fact(name: string): Value | undefined;
    /** Evaluates the expression in one of the task's arguments, unless a host had a hand in its text: that stays text. */
    evaluate(argument: string, expression: string): Promise<Value>;
    /** Evaluates a condition in one of them, by the rules of `when`. Text that a host had a hand in is refused. */
    condition(argument: string, condition: Value): Promise<boolean>;
    renderFile(path: string, options?: TemplateFileOptions): Promise<string>;
    /** Finds a file or folder along the task's search path, or fails with the places that it tried. */
    findFile(folder: 'files' | 'templates' | 'vars', name: string): string;
    /** The plain content of a vault file on the controller, or undefined for any other file. */
    decryptFile(path: string): Buffer | undefined;
    /** The variables in a YAML or JSON file on the controller, which may be a vault file. They are not rendered. */
    loadVariables(path: string): Dict;
    /**
     * Runs another module on the same host, with its `module_defaults`. A failure is returned, not thrown.
     * `checkMode: false` has it act even in check mode, for work inside the task's own scratch folder.
     */
    callModule(name: string, args: DataObject | Dict, options?: {
        readonly checkMode?: false;
    }): Promise<Dict>;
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
    /** Each returns whether the inventory changed. */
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
    warn(message: string): void;
}

interface ControllerNetworkOptions {
    /** The variables that may name proxies. */
    readonly environment: Readonly<Record<string, string | undefined>>;
    readonly verifiesCertificates: boolean;
    /** A file of authorities to trust in place of Node's. */
    readonly authorities?: string | undefined;
    readonly signal?: AbortSignal | undefined;
}

/** Values as TypeScript code likes to write them: with plain objects, and `undefined` for "leave out". */
export type Data = Value | undefined | readonly Data[] | DataObject;

/** The YAML and JSON files of a run: decrypted where needed, and parsed once while they are unchanged. */
export declare class DataFiles {
    constructor(vault: Vault, 
    /** Told of a key that a dict has twice. */
    onDuplicate: (message: string) => void);
    text(file: string, origin?: Origin): string;
    load(file: string, origin?: Origin): Value;
    /** A file of variables. An empty file has none. */
    loadVariables(file: string, origin?: Origin): Dict;
}

export interface DataObject {
    readonly [key: string]: Data;
}

export interface Definition {
    /** Its level in the order of precedence, such as `roleDefaults`. */
    readonly layer: string;
    /** As it is written. */
    readonly value: Value;
    readonly origin: Origin | undefined;
}

/** Every difference between Ansible's two generations of templating, as data. */
interface Dialect {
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
    /** An undefined variable in an item's condition or arguments fails the whole task, and later items do not run. */
    readonly undefinedEndsLoop: boolean;
}

/** A `dict`: ordered, and keyed by any hashable value. */
export type Dict = Map<Value, Value>;

/** What `--diff` shows: two texts, two sets of attributes, or text that is ready to print. */
export type Diff = {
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

/** The arguments of PyYAML's `dump`, with its defaults, except that `allowUnicode` is true unless set. */
export interface DumpOptions extends RepresentOptions {
    readonly indent?: number | undefined;
    readonly width?: number | undefined;
    readonly explicitStart?: boolean | undefined;
    readonly explicitEnd?: boolean | undefined;
    readonly allowUnicode?: boolean | undefined;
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

type Environment = Readonly<Record<string, string | undefined>>;

/** Which Ansible a run stands in for. */
interface Era {
    readonly minor: number;
    readonly patch: number;
    /** Such as `2.17.14`. */
    readonly version: string;
    readonly dialect: Dialect;
    /** The requirements.txt that chose it, if one did. */
    readonly pinnedBy?: string | undefined;
}

/** What went wrong, in the terms that decide the exit code and how a task ends. */
export type ErrorCode = 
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

interface ErrorDetails {
    readonly origin?: Origin | undefined;
    /** What the user can do about it, such as "Did you mean 'copy'?". */
    readonly hint?: string | undefined;
    readonly cause?: unknown;
}

export type ErrorSubcode = keyof typeof SUBCODES;

/** A promise only when the render had to wait for a lookup or a plugin. */
type Eventually<T> = T | Promise<T>;

/** Why a task failed, beyond what its result says. */
export type Explanation = Pick<UnderstudyError, 'origin' | 'hint' | 'trail'>;

export interface FileAttributes {
    readonly mode?: number | undefined;
    /** A name or an id. */
    readonly owner?: string | number | undefined;
    readonly group?: string | number | undefined;
}

/** Text or bytes, a stream from the controller, or a file that is on the host already. */
export type FileContent = string | Buffer | {
    readonly open: () => Readable;
    readonly size?: number | undefined;
} | {
    readonly hostPath: string;
};

export interface FileInfo {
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

export interface FileTimes {
    readonly atime?: number | undefined;
    readonly mtime?: number | undefined;
}

export type FileType = 'file' | 'directory' | 'link' | 'block' | 'character' | 'fifo' | 'socket';

export interface Finding {
    readonly kind: FindingKind;
    readonly message: string;
    readonly origin: Origin | undefined;
    readonly hint?: string | undefined;
}

/** An error stops or fails a run that reaches it. The other kinds are things to know first. */
export type FindingKind = 'error' | 'removed' | 'python' | 'version' | 'unfollowed';

/** A `float`, boxed so that `1.0` stays apart from `1`. */
export declare class Float {
    readonly value: number;
    constructor(value: number);
}

export interface GroupView {
    readonly name: string;
    /** Only those that it names itself, within the limit. */
    readonly hosts: readonly string[];
    readonly children: readonly string[];
    readonly vars: Dict;
}

/** The groups that a pattern has. */
interface Groups {
    readonly groupCount: number;
    readonly names: ReadonlyMap<string, number>;
}

export type Headers = Readonly<Record<string, string>>;

/**
 * A machine as a module sees it: as the task's user, with the task's environment.
 *
 * Calls are served in order, and calls made without waiting share one round trip, so ask
 * independent questions with `Promise.all`. Paths and arguments are data, never shell text.
 * A file operation that the host refuses throws a `HostError`.
 */
export interface Host {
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
    makeDirectory(path: string, options?: {
        readonly parents?: boolean;
        readonly mode?: number;
    }): Promise<void>;
    /** Creates a private file or folder, by default in the host's temporary folder. The caller removes it. */
    makeTemporary(kind: 'file' | 'directory', options?: TemporaryOptions): Promise<string>;
    /** A private folder that is removed when the task ends. */
    scratch(): Promise<string>;
    /** Removes a file, a link or an empty folder; with `recursive`, any folder. Nothing there is no error. */
    remove(path: string, options?: {
        readonly recursive?: boolean;
    }): Promise<void>;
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

export type HostErrorCode = keyof typeof ERRORS;

export interface HostEvent {
    readonly task: TaskInfo;
    readonly host: string;
    readonly delegate: string | undefined;
}

interface HostProcess {
    readonly stdin: Writable;
    readonly stdout: Readable;
    readonly stderr: Readable;
    /** The exit code, once the output has been read; undefined if the connection was lost. Never rejects. */
    readonly ended: Promise<number | undefined>;
    /** Hangs up, without waiting. */
    close(): void;
}

export interface HostStats {
    ok: number;
    changed: number;
    unreachable: number;
    failed: number;
    skipped: number;
    rescued: number;
    ignored: number;
}

/** The start of an answer. */
export interface HttpHead {
    /** Null for a `file:` or `ftp:` address. */
    readonly status: number | null;
    readonly reason: string;
    /** By their names in lower case. */
    readonly headers: Headers;
    /** Where the redirects led. */
    readonly url: string;
}

interface HttpOptions {
    /** For each wait on the server, not for the whole answer. */
    readonly timeoutSeconds: number;
    /** Unpack an answer whose encoding is gzip. */
    readonly decompress?: boolean | undefined;
    /** Headers that are not sent again after a redirect. */
    readonly unredirectedHeaders?: readonly string[] | undefined;
}

export interface HttpRequest {
    readonly url: URL;
    readonly method: string;
    readonly headers: Headers;
    /** Headers that are sent once for each of their values. */
    readonly repeatedHeaders?: Readonly<Record<string, string[]>>;
    /** Headers that go to this origin alone, wherever redirects lead. */
    readonly credentials?: {
        readonly origin: string;
        readonly headers: Headers;
    } | undefined;
    readonly body?: Buffer | undefined;
    /** Sent when the server asks for it. */
    readonly login?: Login | undefined;
    /** Which redirects to follow, by the names of Ansible's `follow_redirects`. */
    readonly redirects: 'all' | 'safe' | 'urllib2' | 'none';
}

export interface HttpResponse extends HttpHead {
    /** It must be read or destroyed. */
    readonly body: Readable;
    readonly cookies: ReadonlyMap<string, string>;
}

export interface Identity {
    readonly uid: number;
    readonly gid: number;
    readonly groups: readonly number[];
    readonly user: string;
    readonly umask: number;
    readonly cwd: string;
    readonly environment: Readonly<Record<string, string>>;
}

type IniFile = Map<string, IniSection>;

interface IniOptions {
    /** `;` starts a comment after a value too. */
    readonly inlineComments?: boolean;
    /** A key may have no value. */
    readonly bareKeys?: boolean;
    /** Keys keep their case. */
    readonly caseSensitive?: boolean;
    /** Makes the error for a line that cannot be read. */
    readonly refuse?: (cause: string, line: number) => Error;
}

/** Values by key. A key that stands alone has null. */
type IniSection = Map<string, string | null>;

type Int = number | bigint;

/** A pattern's methods, for a text or a pattern that may be slow to match. */
export interface InterruptiblePattern {
    search(text: string): Promise<Match | undefined>;
    match(text: string): Promise<Match | undefined>;
    findAll(text: string, count?: number): Promise<Match[]>;
    subn(replacement: Replacement, text: string, count?: number): Promise<[string, number]>;
}

/** The inventory as data, with variables as they are written. */
export interface InventoryView {
    readonly groups: ReadonlyMap<string, GroupView>;
    /** The names that a pattern matches, within the limit. */
    select(pattern: string): string[];
    /** With `ownOnly`, without what the host has from its groups, its facts and the extra variables. */
    hostVars(name: string, ownOnly: boolean): Dict;
}

/** The texts in one item of a loop, by their keys: what its paths are likely to be built from. */
type ItemTexts = ReadonlyMap<unknown, string>;

/** Told where each member of a container starts, as an offset into the text. */
type JsonObserver = (container: Dict | Value[], key: Value, offset: number) => void;

export interface JsonOptions {
    readonly indent?: number | string | undefined;
    readonly sortKeys?: boolean | undefined;
    /** True unless set. */
    readonly ensureAscii?: boolean | undefined;
    /** Between members, and after a key. */
    readonly separators?: readonly [string, string] | undefined;
}

/** The keyword arguments of a call. */
type Keywords = ReadonlyMap<string, Value>;

/** Ways to merge two lists. `_rp` first removes from the old list what the new one has. */
declare const LIST_MERGES: {
    replace: (_: Value[], b: Value[]) => Value[];
    keep: (a: Value[]) => Value[];
    append: (a: Value[], b: Value[]) => Value[];
    prepend: (a: Value[], b: Value[]) => Value[];
    append_rp: (a: Value[], b: Value[]) => Value[];
    prepend_rp: (a: Value[], b: Value[]) => Value[];
};

/** One task's use of a host. Nothing connects until the first call, which may throw `unreachable` or `become`. */
export interface Lease {
    readonly host: Host;
    /** Gives shell text to the login shell, or under become to `executable`: Ansible's `raw`. */
    raw(command: string, options?: {
        readonly executable?: string | undefined;
    }): Promise<CommandResult>;
    /** Removes the scratch folder and hands the shell back. Never rejects. */
    release(): Promise<void>;
}

export interface LeaseOptions {
    /** The task's `environment` keyword. */
    readonly environment: Readonly<Record<string, string>>;
    /** Where commands of the local connection start. */
    readonly localDirectory: string;
    /** For an item of a loop whose reads may be asked for ahead. */
    readonly prefetch?: Prefetch | undefined;
    /** @deprecated Use `prefetch`. */
    readonly foresight?: Prefetch | undefined;
    /** Aborting it (a timeout, Ctrl-C) ends what is running and rejects what is waiting. */
    readonly signal?: AbortSignal | undefined;
}

type ListMerge = keyof typeof LIST_MERGES;

export interface ListOptions extends StatOptions {
    /** How many levels to go down; 1 by default. */
    readonly depth?: number | undefined;
}

interface LoadOptions extends ConstructOptions {
    /** For origins and messages. */
    readonly file: string;
}

/** The machine that Understudy runs on, reached with node:fs and no shell. */
declare class LocalHost implements Host {
    #private;
    constructor(options: LocalHostOptions);
    run(argv: readonly string[], options?: RunOptions): Promise<CommandResult>;
    which(program: string): Promise<string | undefined>;
    identity(): Promise<Identity>;
    expandPath(path: string): Promise<string>;
    stat(path: string, options?: StatOptions): Promise<FileInfo | undefined>;
    list(path: string, options?: ListOptions): Promise<FileInfo[]>;
    glob(pattern: string): Promise<string[]>;
    realPath(path: string): Promise<string>;
    readFile(path: string): Promise<Buffer | undefined>;
    readStream(path: string): Readable;
    writeFile(path: string, content: FileContent, options?: WriteOptions): Promise<void>;
    makeDirectory(path: string, { parents, mode }?: {
        parents?: boolean;
        mode?: number;
    }): Promise<void>;
    makeTemporary(kind: 'file' | 'directory', options?: TemporaryOptions): Promise<string>;
    scratch(): Promise<string>;
    /** Removes the scratch folder, if there is one. Never rejects. */
    tidy(): Promise<void>;
    remove(path: string, { recursive }?: {
        recursive?: boolean;
    }): Promise<void>;
    rename(from: string, to: string): Promise<void>;
    copyFile(from: string, to: string): Promise<void>;
    link(kind: 'symbolic' | 'hard', target: string, path: string): Promise<void>;
    setAttributes(path: string, attributes: Attributes): Promise<void>;
    touch(path: string): Promise<void>;
    takeTurn(): Promise<void>;
    connect(address: string, port: number, { timeoutMs }?: {
        timeoutMs?: number;
    }): Promise<Duplex>;
}

interface LocalHostOptions {
    /** The whole environment of its commands. */
    readonly environment: Environment;
    /** Where commands and relative paths start. */
    readonly directory: string;
    readonly signal?: AbortSignal | undefined;
    readonly takeTurn?: (() => Promise<void>) | undefined;
    /** Called after each command that may have changed something. */
    readonly onChange?: (() => void) | undefined;
}

export interface Login {
    readonly user: string;
    readonly password: string;
}

/** Gives a list, usually of one item for each term. */
export type Lookup = (context: LookupContext) => readonly Data[] | Promise<readonly Data[]>;

export interface LookupContext {
    readonly terms: readonly PlainData[];
    readonly options: Readonly<Record<string, PlainData>>;
    /** A rendered variable of the task's host. */
    variable(name: string): Promise<PlainData | undefined>;
}

/** What all the tasks that reach one machine share, whichever users they act as. */
declare class Machine {
    /** How many requests may have changed what a new login would see. */
    changes: number;
    /** How many requests may have changed anything at all. */
    edits: number;
    /** How many tasks are at work on it. */
    leases: number;
    readonly editing: Semaphore;
}

/** A backtracking matcher. All its state is data, none of it on the call stack, so it can pause after any step. */
declare class Machine_ {
    readonly text: string;
    position: number;
    /** The memo of the choice that was last returned to. */
    memo: number;
    steps: number;
    /** The start and the end of each group, and then the counts that repeats and lookarounds keep. */
    protected readonly registers: number[];
    constructor(text: string, registers: readonly number[], step: Step | undefined);
    /** Goes on for about `budget` steps, and tells whether it has come to its end. */
    advance(budget: number): boolean;
    /** The number of choices that are open. */
    get depth(): number;
    get(register: number): number;
    set(register: number, value: number): void;
    /** If the way that is being tried fails, `step` is tried from `position`. */
    orElse(step: Step, position?: number, memo?: number): void;
    /** Gives up the choices that were made since there were `depth` of them. */
    commit(depth: number): void;
    /** Moves over characters that one step has read, and counts eight of them as a step. */
    moveTo(position: number): void;
    /** Forgets every choice and register, and stays where it is. */
    protected reset(): void;
}

/** A match. `start` and `end` are offsets for JavaScript's `slice`. */
export declare class Match {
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

interface MergeOptions {
    /** Merge dicts found under the same key. False unless set. */
    readonly recursive?: boolean;
    readonly listMerge?: ListMerge;
}

/** A module of any schema, as the registry holds it. */
export type Module = Omit<ModuleDefinition, 'run'> & {
    run(context: ModuleContext<never>): ModuleResult | Dict | Promise<ModuleResult | Dict>;
};

/** Modules by each of their full names. A module's file loads only when a playbook names it. */
export type ModuleCatalog = Readonly<Record<string, () => Promise<{
    readonly default: Module;
}>>>;

export interface ModuleContext<Params = unknown> {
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

export interface ModuleDefinition<Schema extends ParametersSchema = ParametersSchema> {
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
    /**
     * Set for a module that cannot change a host, so that `--resume` may run it again unasked. `controller`: it never
     * uses `host`. `facts`: it only reads, and with `forks` unset it runs on up to 50 hosts at once.
     */
    readonly kind?: 'controller' | 'facts';
    /** @deprecated Use `kind`. */
    readonly reach?: 'controller' | 'facts';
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

/** What a module's reference page is made from. */
export type ModuleDescription = Pick<Module, 'name' | 'aliases' | 'summary' | 'notes' | 'parameters' | 'returns' | 'supportsCheckMode'> & {
    readonly file?: string | undefined;
};

/** Thrown by a module to fail its task with a message and, optionally, more of a result. */
export declare class ModuleFailure extends Error {
    readonly result: ModuleResult;
    /** What the user can do about it. It is shown, but is no part of the result. */
    readonly hint?: string | undefined;
    constructor(message: string, result?: ModuleResult, 
    /** What the user can do about it. It is shown, but is no part of the result. */
    hint?: string | undefined);
}

/**
 * What a module returns, with Ansible's names. `stdout_lines` and `stderr_lines` are added for it,
 * and an `rc` other than 0 fails the task unless `failed` says otherwise.
 */
export interface ModuleResult extends DataObject {
    readonly changed?: boolean;
    readonly failed?: boolean;
    readonly skipped?: boolean;
    readonly diff?: Diff | readonly Diff[];
    readonly warnings?: readonly string[];
}

/** Where requests start from: the controller, or a host. */
export interface Network {
    connect(address: string, port: number, timeoutMs: number): Promise<Duplex>;
    proxyFor(url: URL): Promise<URL | undefined>;
    tlsOptions(): Promise<ConnectionOptions>;
}

/** The value of the variable `omit`. It is random, so that no text from a host can remove an argument. */
export declare const OMIT: string;

type Operator = '+' | '-' | '*' | '/' | '//' | '%' | '**';

/** A place in a user's file. Lines and columns count from 1. */
export interface Origin {
    readonly file: string;
    readonly line?: number;
    readonly column?: number;
}

/** Collects the two outputs of a process, up to the limit. */
declare class Output {
    #private;
    /** Returns false once there is too much. */
    add(chunk: Buffer, name: OutputName): boolean;
    bytes(name: OutputName): Buffer;
    text(name: OutputName): string;
    result(rc: number): CommandResult;
}

type OutputName = 'stdout' | 'stderr';

/** JSON Schema's own limits, checked after coercion. */
interface ParameterConstraints {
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
interface ParameterRules {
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
export interface ParameterSchema extends ParameterRules, ParameterConstraints {
    /** Arguments are coerced to it as Ansible does. Without one, any value passes as it is. */
    readonly type?: 'string' | 'boolean' | 'integer' | 'number' | 'array' | 'object';
    readonly description?: string;
    /** A path on the host, in which `~` and `$NAME` are expanded. */
    readonly format?: 'path';
    readonly enum?: readonly (string | number | boolean)[];
    readonly default?: string | number | boolean | readonly (string | number)[];
    readonly items?: ParameterSchema;
    /** An object without properties is a free `Dict`. */
    readonly properties?: Readonly<Record<string, ParameterSchema>>;
    readonly aliases?: readonly string[];
    /** The value is masked wherever it appears in the result. */
    readonly secret?: boolean;
    /** Ansible has this parameter and Understudy does not: any value but the default is refused, with this reason. */
    readonly unsupported?: string;
}

/** The schema of all of a module's parameters. Free-form text arrives as `_raw_params`. */
export interface ParametersSchema extends ParameterRules {
    readonly properties: Readonly<Record<string, ParameterSchema>>;
    /** Accept any other parameter too, and leave it in `args`. */
    readonly additionalProperties?: boolean;
}

type Params = Record<string, unknown>;

/** A module's checked parameters. One that is missing or null is `undefined`, unless it has a default. */
export type ParamsOf<S extends {
    readonly properties: object;
}> = {
    readonly [Name in AlwaysSet<S>]: ArgumentOf<S['properties'][Name]>;
} & {
    readonly [Name in Exclude<keyof S['properties'], AlwaysSet<S>>]?: ArgumentOf<S['properties'][Name]>;
};

/** How `ssh` gets a password without a terminal: a program to write into a private folder, and its environment. */
interface PasswordHelper {
    readonly path: string;
    readonly content: string;
    readonly environment: Readonly<Record<string, string>>;
}

interface PathRead {
    readonly path: string;
    /** It opens the path whatever is there, which for a pipe or a device has an effect. */
    readonly opens: boolean;
    /** The same request about another path. */
    scriptFor(path: string): string;
}

/**
 * A regular expression with the syntax, the methods and the answers of Python's `re`. One that backtracks too long
 * throws an error with the code `limit`, and nothing else runs until then: see `interruptible`.
 */
export declare class Pattern {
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
    /** @internal A search that has not started. */
    begin(text: string, anchoring: Anchoring, count: number): Search;
    /** @internal `subn`, for matches that have been found. */
    substitute(replacement: Replacement, text: string, matches: readonly Match[]): [string, number];
}

interface PatternFlags {
    readonly ignoreCase?: boolean | undefined;
    readonly multiline?: boolean | undefined;
    readonly dotAll?: boolean | undefined;
    readonly verbose?: boolean | undefined;
    readonly ascii?: boolean | undefined;
}

/** What `JSON.parse` could give, and integers too large for a number. */
export type PlainData = null | boolean | number | bigint | string | PlainData[] | {
    [key: string]: PlainData;
};

export interface PlayListing {
    readonly name: string;
    readonly patterns: readonly string[];
    readonly hosts: readonly string[];
    readonly tags: readonly string[];
    readonly tasks: readonly {
        readonly title: string;
        readonly tags: readonly string[];
    }[];
}

/** What a playbook would do, as far as that is known without running it. */
export interface PlaybookListing {
    readonly name: string;
    readonly plays: readonly PlayListing[];
}

export interface PlaybookOptions extends ProjectOptions {
    readonly connectionPassword?: string | undefined;
    readonly becomePassword?: string | undefined;
    readonly startAtTask?: string | undefined;
    /** Ask before each task. */
    readonly step?: boolean | undefined;
    /** Emit `output` events while commands run. */
    readonly reportsOutput?: boolean | undefined;
    /** Keep a journal, so that a run which does not succeed can be resumed. */
    readonly journal?: boolean | undefined;
    /** Go on from the journal of the last such run. */
    readonly resume?: boolean | undefined;
    /** What to do with a step that had begun and not ended. Without it, the terminal is asked. */
    readonly inFlight?: 'rerun' | 'skip' | undefined;
}

export type PluginKind = 'filter' | 'test' | 'lookup';

export interface PluginSource {
    /** Changes when a name that was not found may now be. */
    readonly generation?: number;
    /** Asked once for each name that a template uses, before the built-in tables, unless it starts with `ansible.builtin.`. */
    find(kind: PluginKind, name: string): Eventually<UserPlugin | undefined>;
}

/** Modules, filters, tests, lookups and reporters, together. */
export type Plugins = PluginsOf<RunEvent>;

/** What an npm package, or a program that embeds Understudy, adds. `Event` is what reporters are given. */
interface PluginsOf<Event> {
    readonly modules?: readonly Module[];
    readonly filters?: Readonly<Record<string, TemplateFunction>>;
    readonly tests?: Readonly<Record<string, TemplateFunction<boolean>>>;
    readonly lookups?: Readonly<Record<string, Lookup>>;
    readonly reporters?: readonly ((event: Event) => void)[];
}

/**
 * Saves a loop its round trips by asking early what its next items will ask. It guesses their paths from the last
 * item's, so a wrong guess only wastes a read. Nothing but reads is ever sent ahead. A reply is used once, by the item
 * that it was asked for, for the very same request on the same shell, and only if no edit has gone to the machine since.
 */
declare class Prefetch {
    #private;
    constructor(items: readonly ItemTexts[]);
    beginItem(index: number): void;
    /** The reply to a request, if that was asked for ahead or is worth asking for now, together with later items'. */
    take(request: Request, shell: Shell, machine: Machine): Promise<Reply> | undefined;
    /** The next item's reads follow this item's last edit in the same write, and so see its effect. */
    editSent(shell: Shell, machine: Machine): void;
    /** Settles when the shell has nothing more to answer. */
    settled(): Promise<void>;
}

/** A compiled pattern. */
interface Program extends Groups {
    readonly first: Step;
    readonly registers: readonly number[];
    readonly findStart: StartFinder;
    readonly required: string;
}

/** What decides the hosts, the variables and the modules. Each mirrors the flag of ansible-playbook with that name. */
export interface ProjectOptions extends VaultSources {
    readonly settings: Settings;
    readonly modules: ModuleCatalog;
    /** More modules, filters, tests, lookups and reporters. */
    readonly plugins?: Plugins | undefined;
    /** Gives what a user's script gets when it imports `understudy`. */
    readonly loadLibrary?: (() => Promise<object>) | undefined;
    readonly inventory?: readonly string[] | undefined;
    readonly limit?: string | undefined;
    /** Each is `name=value ...`, YAML or JSON text, `@FILE`, or an object. */
    readonly extraVars?: readonly (string | DataObject)[] | undefined;
    /** Only this share of the hosts: every `count`th in the order of their names, from the `number`th on. */
    readonly slice?: {
        readonly number: number;
        readonly count: number;
    } | undefined;
    readonly tags?: readonly string[] | undefined;
    readonly skipTags?: readonly string[] | undefined;
    readonly check?: boolean | undefined;
    readonly flushCache?: boolean | undefined;
    readonly onEvent?: ((event: RunEvent) => void) | undefined;
    /** No event reaches anyone, not even the project's own reporters. */
    readonly isSilent?: boolean | undefined;
    /** Without one, nothing is asked: prompts take their defaults. */
    readonly terminal?: Terminal | undefined;
    /** Reads a password that a flag asked for, even from a pipe. */
    readonly askSecret?: ((question: string) => Promise<string>) | undefined;
    readonly signal?: AbortSignal | undefined;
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
    call?(args: readonly Value[], keywords: Keywords): Value;
    /** The plain data that stands for this object in JSON and YAML. */
    toData?(): Value;
    /** Throws if this object only stands in for a value that is missing. */
    assertDefined?(): void;
    /** @deprecated The former name of `assertDefined`. */
    demand?(): void;
}

export interface Recap {
    readonly stats: ReadonlyMap<string, Readonly<HostStats>>;
    /** From set_stats, by host; `_run` holds what is for the whole run. */
    readonly customStats: ReadonlyMap<string, Dict>;
}

/** A finished value: it holds no undefined, no view, and no `!unsafe` or `!vault` wrapper. */
export interface Rendered {
    readonly value: Value;
    /** False when the render read an untrusted binding or used a lookup. */
    readonly trusted: boolean;
    /** Texts in the value that `to_json`, `string` and their kin made. They stay text however much they look like data. */
    readonly verbatim?: ReadonlySet<string> | undefined;
}

/** A template such as `\1-\g<name>`, or a function whose result is used as it is. */
type Replacement = string | ((match: Match) => string);

interface Reply {
    readonly status: number;
    readonly output: Output;
    /** The shell's control messages, by the first word of each. */
    readonly messages: ReadonlyMap<string, string>;
}

export type Reporter = (event: RunEvent) => void;

interface RepresentOptions {
    /** True unless set. */
    readonly sortKeys?: boolean | undefined;
    /** Null writes in flow style only those collections that hold no other. False unless set. */
    readonly defaultFlowStyle?: boolean | null | undefined;
    readonly defaultStyle?: ScalarStyle | undefined;
}

/** One thing for a shell to do. */
interface Request {
    /** Shell text, built with the functions of quote.ts. */
    readonly script: string;
    /** It changes nothing on the host. Any other request counts as an edit. */
    readonly readOnly?: boolean | undefined;
    /** Set if all that it does is read one path, or its state. */
    readonly read?: PathRead | undefined;
    /** It may change what a new login or sudo would see. */
    readonly affectsLogin?: boolean | undefined;
    /** Nothing may be written behind it until its reply has come. */
    readonly alone?: boolean | undefined;
    /** Exactly `size` raw bytes, to be sent when the shell says that it is ready for them. */
    readonly payload?: {
        readonly size: number;
        open(): AsyncIterable<Buffer> | Iterable<Buffer>;
    } | undefined;
    /** Takes the standard output in place of the reply. It may pause the source. */
    readonly sink?: ((chunk: Buffer, source: Readable) => void) | undefined;
    readonly onOutput?: ((chunk: Buffer, name: OutputName) => void) | undefined;
}

/** There was no answer. The message has the form that Ansible's has, since playbooks look into it. */
export declare class RequestFailure extends Error {
    /** The cause alone, for callers that word the failure themselves. */
    readonly reason: string;
    constructor(message: string, 
    /** The cause alone, for callers that word the failure themselves. */
    reason?: string);
    static of(reason: string): RequestFailure;
}

type RequiredNames<S> = S extends {
    readonly required: readonly (infer Name)[];
} ? Name : never;

export interface ResultEvent extends HostEvent {
    readonly status: Status;
    /** With Ansible's keys. Under `no_log` it only says that it is censored. */
    readonly result: Dict;
    readonly explanation: Explanation | undefined;
}

/** Everything that a run has to say. Secrets are removed before an event is made. */
export type RunEvent = {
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
} | ({
    readonly type: 'item-result';
    readonly label: Value;
} & ResultEvent) | ({
    readonly type: 'result';
    readonly hasItems: boolean;
    readonly ignored: boolean;
} & ResultEvent) | ({
    readonly type: 'retry';
    readonly retriesLeft: number;
    readonly result: Dict;
} & HostEvent) | ({
    readonly type: 'async';
    readonly state: 'polled' | 'ok' | 'failed';
    readonly jobId: string;
} & HostEvent) | {
    readonly type: 'included';
    readonly task: TaskInfo;
    /** A file's path or a role's name. */
    readonly what: string;
    readonly hosts: readonly string[];
    readonly label: Value | undefined;
} | ({
    readonly type: 'output';
    readonly stream: 'stdout' | 'stderr';
    readonly chunk: Buffer;
} & HostEvent) | {
    readonly type: 'notified';
    readonly handler: string;
    readonly host: string;
} | {
    readonly type: 'warning' | 'deprecation' | 'notice';
    readonly text: string;
}

export interface RunOptions {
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
    /** Called with output as it arrives. */
    readonly onOutput?: ((chunk: Buffer, stream: 'stdout' | 'stderr') => void) | undefined;
}

export interface RunResult extends Recap {
    readonly status: 'ok' | 'failed' | 'unreachable' | 'interrupted';
}

/** Every setting that Understudy reads, by the name that `ansible-config` gives it. */
export declare const SETTINGS: {
    ALLOW_BROKEN_CONDITIONALS: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    ANSIBLE_HOME: SettingSpec<"path"> & {
        readonly fallback: "~/.ansible";
    };
    ANY_ERRORS_FATAL: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    DEFAULT_FORCE_HANDLERS: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    DEFAULT_FORKS: SettingSpec<"integer"> & {
        readonly fallback: "5";
    };
    DEFAULT_MODULE_ARGS: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    DEFAULT_MODULE_NAME: SettingSpec<"string"> & {
        readonly fallback: "command";
    };
    DEFAULT_NO_LOG: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    DEFAULT_POLL_INTERVAL: SettingSpec<"integer"> & {
        readonly fallback: "15";
    };
    DEFAULT_STRATEGY: SettingSpec<"string"> & {
        readonly fallback: "linear";
    };
    ENABLE_TASK_DEBUGGER: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    ERROR_ON_MISSING_HANDLER: SettingSpec<"boolean"> & {
        readonly fallback: "yes";
    };
    INVALID_TASK_ATTRIBUTE_FAILED: SettingSpec<"boolean"> & {
        readonly fallback: "yes";
    };
    PLAYBOOK_DIR: SettingSpec<"path"> & {
        readonly fallback: undefined;
    };
    RETRY_FILES_ENABLED: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    RETRY_FILES_SAVE_PATH: SettingSpec<"path"> & {
        readonly fallback: undefined;
    };
    TAGS_RUN: SettingSpec<"list"> & {
        readonly fallback: "";
    };
    TAGS_SKIP: SettingSpec<"list"> & {
        readonly fallback: "";
    };
    TASK_TIMEOUT: SettingSpec<"integer"> & {
        readonly fallback: "0";
    };
    CACHE_PLUGIN: SettingSpec<"string"> & {
        readonly fallback: "memory";
    };
    CACHE_PLUGIN_CONNECTION: SettingSpec<"path"> & {
        readonly fallback: undefined;
    };
    CACHE_PLUGIN_PREFIX: SettingSpec<"string"> & {
        readonly fallback: "ansible_facts";
    };
    CACHE_PLUGIN_TIMEOUT: SettingSpec<"integer"> & {
        readonly fallback: "86400";
    };
    DEFAULT_ALLOW_UNSAFE_LOOKUPS: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    DEFAULT_FACT_PATH: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    DEFAULT_GATHERING: SettingSpec<"string"> & {
        readonly fallback: "implicit";
    };
    DEFAULT_GATHER_SUBSET: SettingSpec<"list"> & {
        readonly fallback: undefined;
    };
    DEFAULT_GATHER_TIMEOUT: SettingSpec<"integer"> & {
        readonly fallback: undefined;
    };
    DEFAULT_HASH_BEHAVIOUR: SettingSpec<"string"> & {
        readonly fallback: "replace";
    };
    DEFAULT_JINJA2_EXTENSIONS: SettingSpec<"list"> & {
        readonly fallback: "";
    };
    DEFAULT_JINJA2_NATIVE: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    DEFAULT_MANAGED_STR: SettingSpec<"string"> & {
        readonly fallback: "Ansible managed";
    };
    DEFAULT_NULL_REPRESENTATION: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    DEFAULT_PRIVATE_ROLE_VARS: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    DEFAULT_UNDEFINED_VAR_BEHAVIOR: SettingSpec<"boolean"> & {
        readonly fallback: "yes";
    };
    DUPLICATE_YAML_DICT_KEY: SettingSpec<"string"> & {
        readonly fallback: "warn";
    };
    FACTS_MODULES: SettingSpec<"list"> & {
        readonly fallback: "smart";
    };
    INJECT_FACTS_AS_VARS: SettingSpec<"boolean"> & {
        readonly fallback: "yes";
    };
    PLAYBOOK_VARS_ROOT: SettingSpec<"string"> & {
        readonly fallback: "top";
    };
    STRING_TYPE_FILTERS: SettingSpec<"list"> & {
        readonly fallback: "string,to_json,to_nice_json,to_yaml,to_nice_yaml,ppretty,json";
    };
    VARIABLE_PLUGINS_ENABLED: SettingSpec<"list"> & {
        readonly fallback: "host_group_vars";
    };
    VARIABLE_PRECEDENCE: SettingSpec<"list"> & {
        readonly fallback: "all_inventory,groups_inventory,all_plugins_inventory,all_plugins_play,groups_plugins_inventory,groups_plugins_play";
    };
    YAML_FILENAME_EXTENSIONS: SettingSpec<"list"> & {
        readonly fallback: ".yml,.yaml,.json";
    };
    DEFAULT_HOST_LIST: SettingSpec<"pathlist"> & {
        readonly fallback: "/etc/ansible/hosts";
    };
    HOST_PATTERN_MISMATCH: SettingSpec<"string"> & {
        readonly fallback: "warning";
    };
    INVENTORY_ANY_UNPARSED_IS_FAILED: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    INVENTORY_ENABLED: SettingSpec<"list"> & {
        readonly fallback: "host_list,script,auto,yaml,ini,toml";
    };
    INVENTORY_EXPORT: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    INVENTORY_IGNORE_EXTS: SettingSpec<"list"> & {
        readonly fallback: ".pyc,.pyo,.swp,.bak,~,.rpm,.md,.txt,.rst,.orig,.ini,.cfg,.retry";
    };
    INVENTORY_IGNORE_PATTERNS: SettingSpec<"list"> & {
        readonly fallback: "";
    };
    INVENTORY_UNPARSED_IS_FAILED: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    INVENTORY_UNPARSED_WARNING: SettingSpec<"boolean"> & {
        readonly fallback: "yes";
    };
    LOCALHOST_WARNING: SettingSpec<"boolean"> & {
        readonly fallback: "yes";
    };
    TRANSFORM_INVALID_GROUP_CHARS: SettingSpec<"string"> & {
        readonly fallback: "never";
    };
    COLLECTIONS_PATHS: SettingSpec<"pathspec"> & {
        readonly fallback: "{home}/collections:/usr/share/ansible/collections";
    };
    COLLECTIONS_SCAN_SYS_PATH: SettingSpec<"boolean"> & {
        readonly fallback: "yes";
    };
    DEFAULT_ACTION_PLUGIN_PATH: SettingSpec<"pathspec"> & {
        readonly fallback: string;
    };
    DEFAULT_CALLBACK_PLUGIN_PATH: SettingSpec<"pathspec"> & {
        readonly fallback: string;
    };
    DEFAULT_FILTER_PLUGIN_PATH: SettingSpec<"pathspec"> & {
        readonly fallback: string;
    };
    DEFAULT_LOOKUP_PLUGIN_PATH: SettingSpec<"pathspec"> & {
        readonly fallback: string;
    };
    DEFAULT_MODULE_PATH: SettingSpec<"pathspec"> & {
        readonly fallback: string;
    };
    DEFAULT_MODULE_UTILS_PATH: SettingSpec<"pathspec"> & {
        readonly fallback: string;
    };
    DEFAULT_ROLES_PATH: SettingSpec<"pathspec"> & {
        readonly fallback: "{home}/roles:/usr/share/ansible/roles:/etc/ansible/roles";
    };
    DEFAULT_TEST_PLUGIN_PATH: SettingSpec<"pathspec"> & {
        readonly fallback: string;
    };
    DEFAULT_VARS_PLUGIN_PATH: SettingSpec<"pathspec"> & {
        readonly fallback: string;
    };
    INTERPRETER_PYTHON: SettingSpec<"string"> & {
        readonly fallback: "auto";
    };
    PLUGIN_FILTERS_CFG: SettingSpec<"path"> & {
        readonly fallback: undefined;
    };
    CONNECTION_PASSWORD_FILE: SettingSpec<"path"> & {
        readonly fallback: undefined;
    };
    DEFAULT_ASK_PASS: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    DEFAULT_EXECUTABLE: SettingSpec<"string"> & {
        readonly fallback: "/bin/sh";
    };
    DEFAULT_PRIVATE_KEY_FILE: SettingSpec<"path"> & {
        readonly fallback: undefined;
    };
    DEFAULT_REMOTE_PORT: SettingSpec<"integer"> & {
        readonly fallback: undefined;
    };
    DEFAULT_REMOTE_USER: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    DEFAULT_TIMEOUT: SettingSpec<"integer"> & {
        readonly fallback: "10";
    };
    DEFAULT_TRANSPORT: SettingSpec<"string"> & {
        readonly fallback: "ssh";
    };
    HOST_KEY_CHECKING: SettingSpec<"boolean"> & {
        readonly fallback: "yes";
    };
    REMOTE_TMP: SettingSpec<"string"> & {
        readonly fallback: "~/.ansible/tmp";
    };
    ASYNC_DIR: SettingSpec<"string"> & {
        readonly fallback: "~/.ansible_async";
    };
    SSH_ARGS: SettingSpec<"string"> & {
        readonly fallback: "";
    };
    SSH_COMMON_ARGS: SettingSpec<"string"> & {
        readonly fallback: "";
    };
    SSH_EXECUTABLE: SettingSpec<"string"> & {
        readonly fallback: "ssh";
    };
    SSH_EXTRA_ARGS: SettingSpec<"string"> & {
        readonly fallback: "";
    };
    SSH_RETRIES: SettingSpec<"integer"> & {
        readonly fallback: "0";
    };
    BECOME_ALLOW_SAME_USER: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    BECOME_PASSWORD: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    BECOME_PASSWORD_FILE: SettingSpec<"path"> & {
        readonly fallback: undefined;
    };
    BECOME_METHOD_OPTIONS: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    DEFAULT_BECOME: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    DEFAULT_BECOME_ASK_PASS: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    DEFAULT_BECOME_EXE: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    DEFAULT_BECOME_FLAGS: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    DEFAULT_BECOME_METHOD: SettingSpec<"string"> & {
        readonly fallback: "sudo";
    };
    DEFAULT_BECOME_USER: SettingSpec<"string"> & {
        readonly fallback: "root";
    };
    DEFAULT_ASK_VAULT_PASS: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    DEFAULT_VAULT_ENCRYPT_IDENTITY: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    DEFAULT_VAULT_IDENTITY: SettingSpec<"string"> & {
        readonly fallback: "default";
    };
    DEFAULT_VAULT_IDENTITY_LIST: SettingSpec<"list"> & {
        readonly fallback: "";
    };
    DEFAULT_VAULT_ID_MATCH: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    DEFAULT_VAULT_PASSWORD_FILE: SettingSpec<"path"> & {
        readonly fallback: undefined;
    };
    EDITOR: SettingSpec<"string"> & {
        readonly fallback: "vi";
    };
    ANSIBLE_FORCE_COLOR: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    ANSIBLE_NOCOLOR: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    CALLBACKS_ENABLED: SettingSpec<"list"> & {
        readonly fallback: "";
    };
    CALLBACK_RESULT_FORMAT: SettingSpec<"string"> & {
        readonly fallback: "json";
    };
    CHECK_MODE_MARKERS: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    DEFAULT_LOAD_CALLBACK_PLUGINS: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    DEFAULT_LOG_PATH: SettingSpec<"path"> & {
        readonly fallback: undefined;
    };
    DEFAULT_STDOUT_CALLBACK: SettingSpec<"string"> & {
        readonly fallback: "default";
    };
    DEFAULT_VERBOSITY: SettingSpec<"integer"> & {
        readonly fallback: "0";
    };
    DEPRECATION_WARNINGS: SettingSpec<"boolean"> & {
        readonly fallback: "yes";
    };
    DIFF_ALWAYS: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    DIFF_CONTEXT: SettingSpec<"integer"> & {
        readonly fallback: "3";
    };
    DISPLAY_FAILED_STDERR: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    DISPLAY_OK_HOSTS: SettingSpec<"boolean"> & {
        readonly fallback: "yes";
    };
    DISPLAY_SKIPPED_HOSTS: SettingSpec<"boolean"> & {
        readonly fallback: "yes";
    };
    MAX_FILE_SIZE_FOR_DIFF: SettingSpec<"integer"> & {
        readonly fallback: "104448";
    };
    SHOW_CUSTOM_STATS: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    GALAXY_IGNORE_CERTS: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    GALAXY_SERVER: SettingSpec<"string"> & {
        readonly fallback: "https://galaxy.ansible.com";
    };
    GALAXY_SERVER_LIST: SettingSpec<"list"> & {
        readonly fallback: "";
    };
    GALAXY_SERVER_TIMEOUT: SettingSpec<"integer"> & {
        readonly fallback: "60";
    };
    SOPS_BINARY: SettingSpec<"path"> & {
        readonly fallback: undefined;
    };
    SOPS_CONFIG_PATH: SettingSpec<"path"> & {
        readonly fallback: undefined;
    };
    SOPS_AGE_KEY: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    SOPS_AGE_KEYFILE: SettingSpec<"path"> & {
        readonly fallback: undefined;
    };
    SOPS_AGE_SSH_PRIVATE_KEYFILE: SettingSpec<"path"> & {
        readonly fallback: undefined;
    };
    SOPS_AWS_PROFILE: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    SOPS_AWS_ACCESS_KEY_ID: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    SOPS_AWS_SECRET_ACCESS_KEY: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    SOPS_AWS_SESSION_TOKEN: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    SOPS_KEYSERVICE: SettingSpec<"list"> & {
        readonly fallback: undefined;
    };
    SOPS_ENABLE_LOCAL_KEYSERVICE: SettingSpec<"boolean"> & {
        readonly fallback: undefined;
    };
    SOPS_VALID_EXTENSIONS: SettingSpec<"list"> & {
        readonly fallback: ".sops.yml,.sops.yaml,.sops.json";
    };
    SOPS_VARS_CACHE: SettingSpec<"boolean"> & {
        readonly fallback: "yes";
    };
    SOPS_VARS_STAGE: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    SOPS_UNENCRYPTED_FILES: SettingSpec<"string"> & {
        readonly fallback: "error";
    };
    SOPS_VARS_DISABLED: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
    UNDERSTUDY_ANSIBLE_VERSION: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    UNDERSTUDY_JOURNAL: SettingSpec<"boolean"> & {
        readonly fallback: "yes";
    };
    UNDERSTUDY_LIVE: SettingSpec<"boolean"> & {
        readonly fallback: "yes";
    };
    UNDERSTUDY_PLUGINS: SettingSpec<"list"> & {
        readonly fallback: "";
    };
    UNDERSTUDY_PYTHON: SettingSpec<"string"> & {
        readonly fallback: undefined;
    };
    UNDERSTUDY_STATE: SettingSpec<"path"> & {
        readonly fallback: "~/.local/state/understudy";
    };
    UNDERSTUDY_MODULE_PATH: SettingSpec<"pathspec"> & {
        readonly fallback: "";
    };
    UNDERSTUDY_SUDO_PER_TASK: SettingSpec<"boolean"> & {
        readonly fallback: "no";
    };
};

/** Causes that a caller may want to tell apart, each with the code that it belongs to. */
declare const SUBCODES: {
    /** A playbook, or a file of tasks, variables or hosts, is not on the controller. */
    readonly 'file-not-found': 'failed';
    /** It is there, and cannot be read. */
    readonly 'file-unreadable': 'failed';
    readonly 'role-not-found': 'failed';
    readonly 'module-not-found': 'failed';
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
};

type ScalarStyle = '' | "'" | '"' | '|' | '>';

/** The variables that a template can see. */
export interface Scope {
    lookup(name: string): Binding | undefined;
    names(): Iterable<string>;
}

/** The search of one text for the first `count` matches. */
declare class Search extends Machine_ {
    readonly matches: Match[];
    constructor(program: Program, text: string, anchoring: Anchoring, count: number);
    isSameAs({ program, text, anchoring, count }: Search): boolean;
    /** Runs to the end, or to the limit. */
    finish(): Match[];
    /** The same, but other work runs between its turns, and `throwIfStopped` may end it before each. */
    finishInTurns(throwIfStopped: () => void): Promise<Match[]>;
    /** Tries the next place at which a match could start. */
    attempt(): Step | undefined;
    /** The pattern has come to its end. After an empty match, the next one at that place has to be longer. */
    accept(): Step | undefined;
}

/** Lets a limited number of holders in at once, in the order in which they asked. */
declare class Semaphore {
    #private;
    constructor(width: number);
    /** Resolves to the function that lets the next one in. */
    acquire(): Promise<() => void>;
    use<T>(work: () => Promise<T>): Promise<T>;
}

export type SettingName = keyof typeof SETTINGS;

/** Values that beat the environment and the file, as command-line flags do. */
export type SettingOverrides = {
    readonly [Name in SettingName]?: SettingValue<Name> | undefined;
};

interface SettingSpec<Type extends keyof SettingTypes = keyof SettingTypes> {
    readonly type: Type;
    /** `section.key` in ansible.cfg; the last one that is set wins. */
    readonly ini: readonly string[];
    /** Likewise for environment variables, which beat the file. */
    readonly env: readonly string[];
    /** As it would be written in the file. `{home}` stands for ANSIBLE_HOME. */
    readonly fallback: string | undefined;
}

/** The TypeScript type of each kind of setting. A `pathspec` is separated by colons, a `pathlist` by commas. */
interface SettingTypes {
    string: string;
    boolean: boolean;
    integer: number;
    list: string[];
    path: string;
    pathspec: string[];
    pathlist: string[];
}

type SettingValue<Name extends SettingName> = SettingTypes[(typeof SETTINGS)[Name]['type']] | ((typeof SETTINGS)[Name]['fallback'] extends string ? never : undefined);

/** ansible.cfg and ANSIBLE_*, as one table. */
export declare class Settings implements Surroundings {
    readonly cwd: string;
    readonly environment: Surroundings['environment'];
    /** The ansible.cfg in use. */
    readonly file: string | undefined;
    constructor(surroundings: Surroundings, overrides: SettingOverrides, warn: (message: string) => void);
    get<Name extends SettingName>(name: Name): SettingValue<Name>;
    source(name: SettingName): string;
    isSet(name: SettingName): boolean;
    /** For names that come from a playbook or a plugin. */
    lookup(name: string): AnySetting;
    /** An entry of a section that the table cannot list, such as `[galaxy_server.NAME]`. */
    entry(section: string, key: string): string | undefined;
}

/** A long-lived `sh` on a host, which serves requests one at a time, in order. */
declare class Shell {
    #private;
    constructor(process: HostProcess, hooks: ShellHooks);
    get usable(): boolean;
    /** Requests that are made in one tick leave in one write. */
    send(request: Request): Promise<Reply>;
    /** Ends the shell and whatever it is running. What has no reply yet is rejected with `reason`. */
    close(reason?: unknown): Promise<void>;
    /** Gives up on a shell whose host has stopped answering. */
    abandon(): void;
}

/** How a process that was to serve as a shell ended. */
declare class ShellEnded {
    /** Undefined if the connection was lost. */
    readonly rc: number | undefined;
    /** The last of its output. */
    readonly said: string;
    /** Whether it got as far as being a shell. */
    readonly started: boolean;
    constructor(
    /** Undefined if the connection was lost. */
    rc: number | undefined, 
    /** The last of its output. */
    said: string, 
    /** Whether it got as far as being a shell. */
    started: boolean);
}

interface ShellHooks {
    onRoundTrip(): void;
    /** Signals the descendants of this shell from another one, or the shell with them. */
    signal(name: 'PIPE' | 'TERM', pid: number, reach: 'below' | 'tree'): Promise<void>;
    /** The error for a shell that ended unasked. */
    lost(ending: ShellEnded): Error;
}

/** The first offset, from `from` on, at which a match could start; -1 when there is none. */
type StartFinder = (text: string, from: number) => number;

export interface StatOptions {
    readonly follow?: boolean | undefined;
    /** Also digest the content, if it is a readable regular file. */
    readonly checksum?: ChecksumAlgorithm | undefined;
}

export type Status = 'ok' | 'changed' | 'skipped' | 'failed' | 'unreachable';

/** One move of a match. It gives the next move, or nothing if this way has failed. */
type Step = (machine: Machine_) => Step | undefined;

/** The process as a run sees it. It is passed around, so that one program can hold several runs. */
export interface Surroundings {
    readonly cwd: string;
    readonly environment: Readonly<Record<string, string | undefined>>;
}

export interface TaskInfo {
    /** The same for all hosts that run this task together. */
    readonly id: number;
    /** With its role's name in front. */
    readonly title: string;
    readonly role: string | undefined;
    /** As the playbook wrote it. */
    readonly action: string;
    /** The full name of its module, if that is not computed. */
    readonly module: string | undefined;
    readonly origin: Origin | undefined;
    readonly isHandler: boolean;
}

/** Every method throws an `UnderstudyError`, with the code `undefined` when a variable was missing. */
export interface Templar {
    /** Renders every string inside a value, keys excepted. */
    render(value: Value, scope: Scope, origin?: Origin): Eventually<Rendered>;
    /** A variable's rendered value, or undefined when the scope has no such name. */
    variable(name: string, scope: Scope): Eventually<Rendered | undefined>;
    /** The value of a bare expression, as in `debug: var=`. */
    evaluate(expression: string, scope: Scope, origin?: Origin): Eventually<Rendered>;
    /** One entry of `when`, `until`, `changed_when`, `failed_when` or `that`. */
    condition(condition: Value, scope: Scope, origin?: Origin): Eventually<boolean>;
    /** The items of `with_NAME: terms`. The terms are given as written. The task's `action` tells first_found where to look. */
    loopItems(lookup: string, terms: Value, scope: Scope, origin?: Origin, action?: string): Eventually<Value[]>;
    /** The text of a template file, with `ansible_managed` and the `template_*` variables set. */
    renderFile(path: string, scope: Scope, options?: TemplateFileOptions): Eventually<string>;
    /** The same templar, but a render whose regular expressions take longer than this fails with that error. */
    withRegexTimeout(seconds: number, makeError: () => Error): Templar;
}

/** What templates need from the rest of a run. Lookups find files through `ansible_search_path`. */
export interface TemplateEnvironment {
    readonly dialect: Dialect;
    readonly vault: Vault;
    /** The controller's environment and working directory. */
    readonly environment: Readonly<Record<string, string | undefined>>;
    readonly cwd: string;
    readonly signal?: AbortSignal | undefined;
    readonly plugins?: PluginSource | undefined;
    /** A setting by Ansible's name for it, such as `DEFAULT_MANAGED_STR`. */
    setting(name: string): Value | undefined;
    matchHosts(pattern: string): string[];
    /** Both may be called again with the same text; it is shown once. */
    warn(message: string): void;
    deprecate(message: string): void;
}

/** How a template file is read: the `template` module's parameters, which a `#jinja2:` header overrides. */
interface TemplateFileOptions {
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
export type TemplateFunction<Result = Data> = (...args: never[]) => Result | Promise<Result>;

export interface TemporaryOptions {
    readonly directory?: string | undefined;
    readonly prefix?: string | undefined;
    readonly suffix?: string | undefined;
}

/** The user at a terminal. */
export interface Terminal {
    /** Reads a line. */
    ask(question: string, options: AskOptions): Promise<string | undefined>;
}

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

/** A user's own filter, test or lookup. A filter's or test's operand is its first argument; a lookup gives a list. */
export type UserPlugin = (args: readonly Value[], keywords: Keywords, scope: Scope) => Eventually<Value>;

/**
 * Python's data model, which playbooks see through every template.
 *
 * An `int` is a `number` while it is a safe integer and a `bigint` only beyond, so `===` compares
 * two of them. A `str` is a primitive that keeps invalid bytes as lone surrogates.
 */
export type Value = null | boolean | number | bigint | string | Float | Value[] | Tuple | Dict | PyObject;

export interface VariableExplanation {
    readonly name: string;
    /** Undefined if it cannot be rendered without a run; `problem` then says why. */
    readonly value: Value | undefined;
    readonly problem: string | undefined;
    /** The one that wins, then those that it beat. */
    readonly definitions: readonly Definition[];
    /** Every variable that its render read, directly or through another, with the definition that won. */
    readonly builtFrom: readonly {
        readonly name: string;
        readonly definition: Definition | undefined;
    }[];
}

/** Reads and writes Ansible's vault format, versions 1.1 and 1.2. */
export declare class Vault {
    readonly secrets: readonly VaultSecret[];
    constructor(secrets: readonly VaultSecret[], options?: VaultOptions);
    isVaulted(data: string | Buffer): boolean;
    decrypt(data: string | Buffer, origin?: Origin): Buffer;
    /** Whether this is the text of something that was decrypted. */
    hasDecrypted(text: string): boolean;
    /** Decrypts, and tells which secret fitted. */
    open(data: string | Buffer, origin?: Origin): {
        plain: Buffer;
        secret: VaultSecret;
    };
    /** Encrypts with the secret of this id, or else the first. */
    encrypt(plain: Buffer, id?: string, salt?: Buffer): string;
}

interface VaultOptions {
    /** Try only the secret whose id the data names (`vault_id_match`). */
    readonly matchIds?: boolean;
}

export interface VaultSecret {
    /** `default` when the user gave no label. */
    readonly id: string;
    readonly password: Buffer;
}

/** Where vault passwords come from, beside the settings. */
export interface VaultSources {
    /** Each `[LABEL@]SOURCE`, where the source is a file, a script or `prompt`. */
    readonly vaultIds?: readonly string[] | undefined;
    readonly vaultPasswordFiles?: readonly string[] | undefined;
    readonly askVaultPassword?: boolean | undefined;
    /** Leave out the passwords that the settings name, as when asking for a new one. */
    readonly ignoresSettings?: boolean | undefined;
}

/** The attributes are set before the file is in place. Without a mode, the umask decides. */
export interface WriteOptions extends FileAttributes {
    /** Where renaming cannot work, as on a bind-mounted file, write in place. */
    readonly unsafe?: boolean | undefined;
    /** Take over the ACL and extended attributes of the file that is replaced, where the host has GNU cp. */
    readonly inherit?: boolean | undefined;
}

export declare function basename(path: string): string;

export declare function basicAuthorization({ user, password }: Login): string;

/** Applies aliases, defaults and Ansible's coercions to a task's arguments, and checks them against the schema. A role has no `moduleName`. */
export declare function checkArguments(schema: ParametersSchema, args: Dict, moduleName: string | undefined): CheckedArguments;

/** Answers "will these playbooks run?" without touching a host, or running a lookup. */
export declare function checkPlaybooks(names: readonly string[], options: ProjectOptions): Promise<CheckResult>;

/** The version that the user chose; else the one that the project pins; else 2.18. */
export declare function chooseEra(settings: Settings, playbookFolder: string): Era;

/** Negative, zero or positive; NaN when a float is not a number. Throws where Python has no order. */
export declare function compare(a: Value, b: Value, operator?: string): number;

/** distutils' LooseVersion: runs of digits and of letters. A number cannot be ordered against a word. */
export declare function compareLoose(a: string, b: string): number;

export declare function compareSemantic(a: string, b: string): number;

/** Python's `re.compile`. Throws an `UnderstudyError` for a broken pattern. */
export declare function compilePattern(source: string, flags?: PatternFlags): Pattern;

export declare function controllerNetwork(options: ControllerNetworkOptions): Network;

export declare function cookieHeader(cookies: ReadonlyMap<string, string>): string;

/** The connections of one run. Nothing is opened, or even loaded, until a task needs it. */
export declare function createConnections(environment: ConnectionEnvironment): Connections;

/** The controller as a host. Calls are served in order, so give each task one of its own, and `tidy` it afterwards. */
export declare function createLocalHost(options: LocalHostOptions): LocalHost;

/** A templar keeps compiled templates and rendered variables, so make one for a whole run. */
export declare function createTemplar(environment: TemplateEnvironment): Templar;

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

/** Describes any module that a playbook could name. One in Python is described by its DOCUMENTATION, and is not run. */
export declare function describeModule(name: string, options: ProjectOptions): Promise<ModuleDescription>;

export declare function dirname(path: string): string;

/** The text that PyYAML writes through libyaml, byte for byte. */
export declare function dumpYaml(value: Value, options?: DumpOptions): string;

export declare function encodeText(text: string): Buffer;

/** Python's `a == b`. */
export declare function equals(a: Value, b: Value): boolean;

/** Python's `re.escape`. */
export declare function escapePattern(text: string): string;

/** An absolute path on the controller, with `~` and `$NAME` expanded. An unset name stays as it is. */
export declare function expandPath(path: string, { cwd, environment }: Surroundings, base?: string): string;

/** Where a host's variable comes from: in the inventory or, given a playbook, in the host's play that has the most definitions of it. */
export declare function explainVariable(hostName: string, name: string, playbook: string | undefined, options: ProjectOptions): Promise<VariableExplanation>;

/** Python's `fnmatch.fnmatchcase`: `*` and `?` match any character, `/` and a leading dot included. */
export declare function fnmatch(name: string, pattern: string): boolean;

export declare function formatOrigin({ file, line, column }: Origin): string;

/** Python's `json.loads`: integers stay exact, floats stay floats and keys keep their order. */
export declare function fromJson(text: string, observe?: JsonObserver): Value;

export declare function hasCode(error: unknown, code: ErrorCode | ErrorSubcode): error is UnderstudyError;

/** A section's values, with those that it inherits from `[DEFAULT]`. */
export declare function iniSection(file: IniFile, name: string): IniSection;

export declare function isDict(value: unknown): value is Dict;

export declare function isIsolated(options: Pick<RunOptions, 'isolated' | 'untamed'>): boolean;

/** Its value may be a password, so it is never shown. */
export declare function isSecret(name: SettingName): boolean;

/** Whether text may hold a template: a cheap check that parses nothing. */
export declare function isTemplate(text: string): boolean;

export declare function isVariableName(name: string): boolean;

export declare function isVaulted(data: string | Buffer): boolean;

export declare function joinPath(...parts: readonly string[]): string;

/** Loads playbooks and touches no host: `--syntax-check` and the `--list-*` flags. */
export declare function listPlaybooks(names: readonly string[], options: ProjectOptions): Promise<PlaybookListing[]>;

/** Python's `ast.literal_eval`, or undefined when the text is no literal. Sets and complex numbers are not read. */
export declare function literalEval(text: string, options?: {
    readonly jsonNames?: boolean;
}): Value | undefined;

export declare function loadAllYaml(text: string, options: LoadOptions): Value[];

/** The one document in a text, as Ansible reads it; null when there is none. */
export declare function loadYaml(text: string, options: LoadOptions): Value;

/** The user and password that an address holds. */
export declare function loginIn({ username, password }: URL): Login | undefined;

export declare function lstrip(text: string, characters?: string): string;

/** A new dict in which `b` overrides `a`. Neither is changed. */
export declare function mergeDicts(a: Dict, b: Dict, options?: MergeOptions): Dict;

/** The later value of a header replaces the earlier, however each is spelled. */
export declare function mergeHeaders(...layers: readonly Headers[]): Headers;

export declare function messageOf(error: unknown): string;

/** A keyword's or parameter's boolean, in any of Ansible's spellings. */
export declare function parseBoolean(value: Value | undefined): boolean | undefined;

/** Python's `float(text)`. */
export declare function parseFloatText(text: string): number | undefined;

/** Reads a file by the rules of Python's configparser. */
export declare function parseIni(text: string, options?: IniOptions): IniFile;

/** Python's `int(text, base)`. Base 0 goes by the prefix. */
export declare function parseInteger(text: string, base?: number): Int | undefined;

/** Python's `str.partition`. */
export declare function partition(text: string, separator: string): [string, string, string];

/** The password is in no file and no argument list, and it answers no other question, such as whether to trust a host. */
export declare function passwordHelper(folder: string, password: string): PasswordHelper;

/** The proxy that the environment names for an address. */
export declare function proxyFor(url: URL, environment: Readonly<Record<string, string | undefined>>): URL | undefined;

export declare function readInventory(options: ProjectOptions): Promise<InventoryView>;

/** A file's content without the space around it or, if the file is executable, its output without line ends. */
export declare function readPasswordFile(source: string, what: string, surroundings: Surroundings, args?: string[]): Buffer;

/** The passwords in the order that they are tried. */
export declare function readVaultSecrets(sources: VaultSources, settings: Settings, ask: AskSecret): Promise<VaultSecret[]>;

/** Python's `repr(value)`. */
export declare function repr(value: Value): string;

export declare function rstrip(text: string, characters?: string): string;

export declare function runAdhoc({ pattern, module, args, keywords }: AdhocTask, options: PlaybookOptions): Promise<RunResult>;

/** Runs playbooks one after another, until one fails. Faults in the input are thrown as `UnderstudyError`. */
export declare function runPlaybooks(names: readonly string[], options: PlaybookOptions): Promise<RunResult>;

/** Makes a request as Ansible would, with its redirects, cookies and challenges. Throws `RequestFailure` for no answer. */
export declare function sendHttp(network: Network, first: HttpRequest, options: HttpOptions): Promise<HttpResponse>;

/** Python's `shlex.quote`. */
export declare function shellQuote(text: string): string;

/** Python's `shlex.split`. With `comments`, an unquoted `#` ends the line, even inside a word. */
export declare function shlexSplit(text: string, options?: {
    readonly comments?: boolean;
}): string[];

/** Python's `str.split`: on runs of whitespace when there is no separator, and at most `limit` times. */
export declare function split(text: string, separator?: string, limit?: number): string[];

/** Python's `str.splitlines`. */
export declare function splitLines(text: string, keepEnds?: boolean): string[];

/** Takes `:port` off a name. The colons of ranges and of IPv6 addresses are not that. */
export declare function splitPort(entry: string): {
    name: string;
    port: number | undefined;
};

/** The options of the `ssh` command that reaches a host, as Ansible would give them. For ssh, the first value wins. */
export declare function sshOptions(settings: ConnectionSettings): string[];

export declare function strip(text: string, characters?: string): string;

/** "Did you mean ...?" for the known name nearest to a misspelt one, if any is near enough. */
export declare function suggest(name: string, known: Iterable<string>): string | undefined;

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

/** The name of the value's Python type. */
export declare function typeName(value: Value): string;

/** The promise's outcome, or that of `otherwise` if it takes longer than this. The work itself goes on. */
export declare function within<T>(milliseconds: number, promise: Promise<T>, otherwise: () => T): Promise<T>;

/** `ansible.builtin.ssh` and `ansible.legacy.ssh` are both `ssh`. */
export declare function withoutBuiltinPrefix(name: string): string;

export {};
