import { compilePattern, type Dict, ModuleFailure, type Pattern, rstrip, toStr } from '@understudy/core';

interface Question {
  readonly pattern: Pattern;
  /** A list is used up, answer by answer. */
  readonly answers: string | string[];
}

/** Finds the questions on a growing screen, and what to type for each. */
export class Dialogue {
  readonly #questions: readonly Question[];
  #answeredUpTo = 0;

  constructor(responses: Dict) {
    this.#questions = [...responses].map(([question, answers]) => ({
      pattern: compilePattern(toStr(question), { dotAll: true }),
      answers: Array.isArray(answers) ? answers.map((each) => toStr(each)) : toStr(answers),
    }));
  }

  /** The line for the earliest question that has not been answered yet. */
  nextAnswer(screen: string): string | undefined {
    const unread = screen.slice(this.#answeredUpTo);
    const [first] = this.#questions
      .flatMap((question) => {
        const match = question.pattern.search(unread);
        return match && match.end > 0 ? [{ ...question, match }] : [];
      })
      .sort((a, b) => a.match.start - b.match.start);
    if (first === undefined) return undefined;
    const { pattern, answers, match } = first;
    this.#answeredUpTo += match.end;
    const answer = typeof answers === 'string' ? answers : answers.shift();
    if (answer !== undefined) return `${rstrip(answer, '\n')}\n`;
    throw new ModuleFailure(
      `No remaining responses for '${pattern.source}', output was '${unread.slice(0, match.end)}'`,
    );
  }
}

/** Unlike in a shell, a backslash means nothing between double quotes, and a quote may stay open. */
export function splitCommand(command: string): string[] {
  const words = command.match(/(?:\\.|'[^']*'?|"[^"]*"?|[^\s\\'"])+/gs) ?? [];
  return words.map((word) => word.replace(/\\(.)|'([^']*)'?|"([^"]*)"?/gs, '$1$2$3'));
}
