import { Composer, type CST, Lexer, type ParsedNode, Parser, type YAMLError } from 'yaml';
import { UnderstudyError } from '../errors/error.ts';
import { checkLimit } from '../values/limits.ts';
import type { SourceText } from './origins.ts';

/** The part of the library's lexer that decides how far a continued line must be indented. */
interface LexerInternals {
  indentNext: number;
  lex(source: string): Iterable<string>;
  parseQuotedScalar(): Generator<string, string>;
  parseFlowCollection(): Generator<string, string>;
}

/**
 * PyYAML lets quoted scalars and flow collections go on at any indentation, and playbooks rely on it. The class is made on
 * first use, since that is when the command loads the library.
 */
function lenientLexerClass(): new () => LexerInternals {
  return class extends (Lexer as unknown as new () => LexerInternals) {
    private blockIndent: number | undefined;

    override *parseQuotedScalar(): Generator<string, string> {
      const indent = this.indentNext;
      this.indentNext = 0;
      const next = yield* super.parseQuotedScalar();
      this.indentNext = indent;
      return next;
    }

    override *parseFlowCollection(): Generator<string, string> {
      this.blockIndent ??= this.indentNext;
      this.indentNext = 0;
      const next = yield* super.parseFlowCollection();
      if (next !== 'flow') [this.indentNext, this.blockIndent] = [this.blockIndent, undefined];
      return next;
    }
  };
}

let LenientLexer: ReturnType<typeof lenientLexerClass> | undefined;

/** Every scalar stays text, and every tag stays unresolved: construct.ts gives them PyYAML's meanings. */
const OPTIONS = { schema: 'failsafe', resolveKnownTags: false, uniqueKeys: false, merge: false } as const;
const UNPRINTABLE = /[\0-\x08\v\f\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]/;
const BRACES_HINT = 'A value that starts with "{{" must be quoted as a whole, as in: key: "{{ name }}"';

/** The root node of each document. */
export function parseDocuments(source: SourceText): (ParsedNode | null)[] {
  checkLimit('yamlCharacters', source.text.length, 'The size of this YAML');
  const unprintable = source.text.search(UNPRINTABLE);
  if (unprintable >= 0) throw syntaxError('control characters are not allowed', source, unprintable);
  return Array.from(new Composer(OPTIONS).compose(tokens(source.text)), (document) => {
    const error = document.errors.find((each) => !isTolerated(each));
    if (error) throw syntaxError(error.message, source, error.pos[0]);
    return document.contents;
  });
}

export function syntaxError(problem: string, source: SourceText, offset: number): UnderstudyError {
  const origin = source.originAt(offset);
  const line = source.text.split('\n')[(origin.line ?? 1) - 1] ?? '';
  return new UnderstudyError('parse', `Syntax Error while loading YAML: ${problem}`, { origin, hint: hintFor(line) });
}

function hintFor(line: string): string | undefined {
  if (/(^|[:-]\s|[[,])\s*\{\{/.test(line)) return BRACES_HINT;
  if (/^ *\t/.test(line)) return 'YAML is indented with spaces, never with tabs.';
  return /: [^'"#]*: /.test(line) ? 'A value that holds ": " must be quoted as a whole.' : undefined;
}

function* tokens(text: string): Generator<CST.Token> {
  const parser = new Parser();
  LenientLexer ??= lenientLexerClass();
  for (const lexeme of new LenientLexer().lex(text)) {
    yield* parser.next(lexeme);
    checkLimit('nesting', parser.stack.length, 'The nesting of this YAML');
  }
  yield* parser.end();
}

/** What the specification forbids and PyYAML accepts. */
function isTolerated({ code, message }: YAMLError): boolean {
  return code === 'MISSING_CHAR' && message.startsWith('Comments must be separated');
}
