/** Three or more names that count up become a range, as in an inventory: `node[1:3]`. */
export function foldNames(names: readonly string[]): string[] {
  const runs: { start: string; end: string; numbers: string[] }[] = [];
  for (const name of names) {
    const [, start = name, number = '', end = ''] = /^(.*?)(\d+)(\D*)$/.exec(name) ?? [];
    const run = runs.at(-1);
    const last = run?.numbers.at(-1) ?? '';
    const isNext = number === String(Number(last) + 1).padStart(last.length, '0');
    if (run?.start === start && run.end === end && isNext) run.numbers.push(number);
    else runs.push({ start, end, numbers: [number] });
  }
  return runs.flatMap(({ start, end, numbers }) =>
    numbers.length < 3
      ? numbers.map((number) => start + number + end)
      : `${start}[${numbers[0]}:${numbers.at(-1)}]${end}`,
  );
}
