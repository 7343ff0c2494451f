// Made by `pnpm generate`. A change here is a change to the public API.
import type { Duplex } from 'node:stream';
import type { Readable } from 'node:stream';

type AlwaysSet<S extends {
    readonly properties: object;
}> = {
    [Name in keyof S['properties']]: Name extends RequiredNames<S> ? Name : S['properties'][Name] extends {
        readonly default: unknown;
    } ? Name : never;
}[keyof S['properties']];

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

interface BecomeSettings {
    readonly method: string;
    readonly user: string;
    readonly password?: string | undefined;
    readonly executable?: string | undefined;
    readonly flags?: string | undefined;
    /** Run sudo anew for every task, as Ansible does, instead of keeping root's shell. */
    readonly perTask: boolean;
}

type ChecksumAlgorithm = 'md5' | 'sha1' | 'sha224' | 'sha256' | 'sha384' | 'sha512';

interface CommandResult {
    /** The exit code; for an isolated program that a signal ended, minus the signal's number. */
    readonly rc: number;
    /** Invalid bytes are kept as lone surrogates; `encodeText` gives them back. */
    readonly stdout: string;
    readonly stderr: string;
}

/** Everything that decides how a task reaches its host, resolved from settings, keywords and variables. */
interface ConnectionSettings {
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

/** The run as a module sees it: what Ansible gives to action plugins. */
interface Controller {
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

/** Values as TypeScript code likes to write them: with plain objects, and `undefined` for "leave out". */
type Data = Value | undefined | readonly Data[] | DataObject;

interface DataObject {
    readonly [key: string]: Data;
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
type Dict = Map<Value, Value>;

/** What `--diff` shows: two texts, two sets of attributes, or text that is ready to print. */
type Diff = {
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

interface FileAttributes {
    readonly mode?: number | undefined;
    /** A name or an id. */
    readonly owner?: string | number | undefined;
    readonly group?: string | number | undefined;
}

/** Text or bytes, a stream from the controller, or a file that is on the host already. */
type FileContent = string | Buffer | {
    readonly open: () => Readable;
    readonly size?: number | undefined;
} | {
    readonly hostPath: string;
};

interface FileInfo {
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

interface FileTimes {
    readonly atime?: number | undefined;
    readonly mtime?: number | undefined;
}

type FileType = 'file' | 'directory' | 'link' | 'block' | 'character' | 'fifo' | 'socket';

/** A `float`, boxed so that `1.0` stays apart from `1`. */
declare class Float {
    readonly value: number;
    constructor(value: number);
}

/**
 * A machine as a module sees it: as the task's user, with the task's environment.
 *
 * Calls are served in order, and calls made without waiting share one round trip, so ask
 * independent questions with `Promise.all`. Paths and arguments are data, never shell text.
 * A file operation that the host refuses throws a `HostError`.
 */
interface Host {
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

interface Identity {
    readonly uid: number;
    readonly gid: number;
    readonly groups: readonly number[];
    readonly user: string;
    readonly umask: number;
    readonly cwd: string;
    readonly environment: Readonly<Record<string, string>>;
}

/** The keyword arguments of a call. */
type Keywords = ReadonlyMap<string, Value>;

interface ListOptions extends StatOptions {
    /** How many levels to go down; 1 by default. */
    readonly depth?: number | undefined;
}

/** A module of any schema, as the registry holds it. */
type Module = Omit<ModuleDefinition, 'run'> & {
    run(context: ModuleContext<never>): ModuleResult | Dict | Promise<ModuleResult | Dict>;
};

/** Modules by each of their full names. A module's file loads only when a playbook names it. */
type ModuleCatalog = Readonly<Record<string, () => Promise<{
    readonly default: Module;
}>>>;

interface ModuleContext<Params = unknown> {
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

interface ModuleDefinition<Schema extends ParametersSchema = ParametersSchema> {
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

/**
 * What a module returns, with Ansible's names. `stdout_lines` and `stderr_lines` are added for it,
 * and an `rc` other than 0 fails the task unless `failed` says otherwise.
 */
interface ModuleResult extends DataObject {
    readonly changed?: boolean;
    readonly failed?: boolean;
    readonly skipped?: boolean;
    readonly diff?: Diff | readonly Diff[];
    readonly warnings?: readonly string[];
}

type Operator = '+' | '-' | '*' | '/' | '//' | '%' | '**';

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
interface ParameterSchema extends ParameterRules, ParameterConstraints {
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
interface ParametersSchema extends ParameterRules {
    readonly properties: Readonly<Record<string, ParameterSchema>>;
    /** Accept any other parameter too, and leave it in `args`. */
    readonly additionalProperties?: boolean;
}

/** A module's checked parameters. One that is missing or null is `undefined`, unless it has a default. */
type ParamsOf<S extends {
    readonly properties: object;
}> = {
    readonly [Name in AlwaysSet<S>]: ArgumentOf<S['properties'][Name]>;
} & {
    readonly [Name in Exclude<keyof S['properties'], AlwaysSet<S>>]?: ArgumentOf<S['properties'][Name]>;
};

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

type RequiredNames<S> = S extends {
    readonly required: readonly (infer Name)[];
} ? Name : never;

interface RunOptions {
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

interface StatOptions {
    readonly follow?: boolean | undefined;
    /** Also digest the content, if it is a readable regular file. */
    readonly checksum?: ChecksumAlgorithm | undefined;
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

interface TemporaryOptions {
    readonly directory?: string | undefined;
    readonly prefix?: string | undefined;
    readonly suffix?: string | undefined;
}

declare class Tuple {
    readonly items: readonly Value[];
    constructor(items: readonly Value[]);
    /** A member by name, in a named tuple. */
    field(_name: string): Value | undefined;
}

/**
 * Python's data model, which playbooks see through every template.
 *
 * An `int` is a `number` while it is a safe integer and a `bigint` only beyond, so `===` compares
 * two of them. A `str` is a primitive that keeps invalid bytes as lone surrogates.
 */
type Value = null | boolean | number | bigint | string | Float | Value[] | Tuple | Dict | PyObject;

/** The attributes are set before the file is in place. Without a mode, the umask decides. */
interface WriteOptions extends FileAttributes {
    /** Where renaming cannot work, as on a bind-mounted file, write in place. */
    readonly unsafe?: boolean | undefined;
    /** Take over the ACL and extended attributes of the file that is replaced, where the host has GNU cp. */
    readonly inherit?: boolean | undefined;
}

/** The modules that come with Understudy. */
export declare const builtinModules: ModuleCatalog;

export {};
