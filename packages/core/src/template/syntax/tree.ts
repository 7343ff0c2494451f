import type { Operator, Value } from '../../values/value.ts';

// A template's syntax. In every node, `at` is an offset into the source.

export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'not in';

export interface Arguments {
  readonly positional: readonly Expression[];
  readonly keywords: readonly (readonly [string, Expression])[];
  /** `*args` and `**kwargs`. */
  readonly rest?: Expression | undefined;
  readonly keywordRest?: Expression | undefined;
}

/** A filter or a test, with the arguments that follow its operand. */
export interface Application {
  readonly kind: 'filter' | 'test';
  readonly at: number;
  readonly name: string;
  readonly args: Arguments;
}

export type Expression = { readonly at: number } & Readonly<
  | { kind: 'constant'; value: Value }
  | { kind: 'name'; name: string }
  | { kind: 'list' | 'tuple' | 'concat'; items: readonly Expression[] }
  | { kind: 'dict'; pairs: readonly (readonly [Expression, Expression])[] }
  | { kind: 'attribute'; object: Expression; name: string }
  | { kind: 'item'; object: Expression; key: Expression }
  | { kind: 'slice'; object: Expression; bounds: readonly (Expression | undefined)[] }
  | { kind: 'call'; callee: Expression; args: Arguments }
  | { kind: 'apply'; operand: Expression; step: Application }
  | { kind: 'unary'; operator: 'not' | '-' | '+'; operand: Expression }
  | { kind: 'binary'; operator: Operator | 'and' | 'or'; left: Expression; right: Expression }
  | { kind: 'compare'; first: Expression; rest: readonly (readonly [Comparison, Expression])[] }
  | { kind: 'conditional'; test: Expression; value: Expression; otherwise: Expression | undefined }
>;

/** What can be assigned to: a name, a namespace's attribute, or several of them. */
export type Target = string | { readonly namespace: string; readonly name: string } | Target[];

export interface Parameter {
  readonly name: string;
  readonly fallback: Expression | undefined;
}

export type Body = readonly Statement[];

export type Statement = { readonly at: number } & Readonly<
  | { kind: 'text'; text: string }
  | { kind: 'output' | 'do' | 'extends'; value: Expression }
  | { kind: 'if'; test: Expression; body: Body; otherwise: Body }
  | {
      kind: 'for';
      target: Target;
      items: Expression;
      test: Expression | undefined;
      recursive: boolean;
      body: Body;
      otherwise: Body;
    }
  | { kind: 'break' | 'continue' }
  | { kind: 'set'; target: Target; value: Expression }
  /** A `set` block, or with no target a `filter` block. */
  | { kind: 'capture'; target: Target | undefined; filters: readonly Application[]; body: Body }
  | { kind: 'with'; assignments: readonly (readonly [Target, Expression])[]; body: Body }
  | { kind: 'macro'; name: string; parameters: readonly Parameter[]; body: Body }
  | { kind: 'callBlock'; callee: Expression; args: Arguments; parameters: readonly Parameter[]; body: Body }
  | { kind: 'block'; name: string; scoped: boolean; required: boolean; body: Body }
  | { kind: 'include'; template: Expression; ignoreMissing: boolean; withContext: boolean }
  /** Binds the whole template to one name, or some of its names to aliases. */
  | {
      kind: 'import';
      template: Expression;
      names: string | readonly (readonly [string, string])[];
      withContext: boolean;
    }
>;

export type Node = Expression | Statement | Application;
export type NodeOf<Kind extends Node['kind']> = Node & { readonly kind: Kind };

/** Visits every node under `root` in source order, but not those below one for which `visit` gives false. */
export function walk(root: unknown, visit: (node: Node) => unknown): void {
  if (typeof root !== 'object' || root === null) return;
  if (isNode(root) && visit(root) === false) return;
  for (const child of Object.values(root)) walk(child, visit);
}

function isNode(object: object): object is Node {
  return 'kind' in object;
}
