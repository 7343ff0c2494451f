/** The part of nunjucks' parser that we inherit. Its version is pinned, since none of this is its public API. */
declare module 'nunjucks/src/parser.js' {
  export interface Token {
    readonly type: string;
    readonly value: string;
    /** nunjucks copies this into its nodes. Our tokens hold an offset here. */
    readonly colno: number;
  }

  export interface TokenSource {
    readonly tags: Readonly<Record<string, string>>;
    nextToken(): Token | null;
  }

  /** `E` and `S` are the expressions and statements that overriding rules put into nunjucks' own nodes. */
  export type Logic<E> =
    | E
    | { readonly typename: 'Or' | 'And'; readonly left: Logic<E>; readonly right: Logic<E> }
    | { readonly typename: 'Not'; readonly colno: number; readonly target: Logic<E> };

  export interface NodeList<E, S> {
    readonly typename: 'NodeList';
    readonly children: readonly Tag<E, S>[];
  }

  export type Tag<E, S> =
    | S
    | ({ readonly colno: number } & (
        | {
            readonly typename: 'Output';
            readonly children: readonly [E | { readonly typename: 'TemplateData'; readonly value: string }];
          }
        | {
            readonly typename: 'If';
            readonly cond: E;
            readonly body: NodeList<E, S>;
            readonly else_: NodeList<E, S> | Tag<E, S> | null;
          }
        | { readonly typename: 'Extends'; readonly template: E }
      ));

  export class Parser<E, S> {
    constructor(tokens: TokenSource);
    protected breakOnBlocks: readonly string[] | null;
    protected nextToken(): Token | null;
    protected peekToken(): Token | null;
    protected skip(type: string): boolean;
    protected skipValue(type: string, value: string): boolean;
    protected skipSymbol(name: string): boolean;
    protected fail(message: string): never;
    protected advanceAfterBlockEnd(name?: string): void;
    protected advanceAfterVariableEnd(): void;
    protected parse(): NodeList<E, S>;
    protected parseUntilBlocks(...names: string[]): NodeList<E, S>;
    protected parseStatement(): Tag<E, S> | null;
    protected parseIf(): Tag<E, S>;
    protected parseExtends(): Tag<E, S>;
    protected parseWithContext(): boolean | null;
    protected parseExpression(): E;
    protected parseOr(): Logic<E>;
    protected parseNot(): Logic<E>;
    protected parseIn(): E;
  }
}
