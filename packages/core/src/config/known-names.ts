import table from './known-names.txt';

// Names that are known without their collections. scripts/known-names.js writes the table, in sections:
//
//   modules ansible.builtin community.general
//     ufw osx_say=say
//
// says that the modules `ufw` and `osx_say` of ansible.builtin are now community.general's `ufw` and `say`. A section
// that leads from a collection to itself lists what the collection has. A section is read only when it is asked for.

/** What a collection's meta/runtime.yml can route. */
export type RoutedKind = 'modules' | 'action' | 'filter' | 'test' | 'lookup';

/** For each name within a collection, the full names that it leads to. Only a group leads to several. */
type Targets = ReadonlyMap<string, readonly string[]>;

const read = new Map<string, Targets>();

export function knownNames(kind: RoutedKind | 'group', collection: string): Targets {
  const heading = `${kind} ${collection}`;
  const targets = read.get(heading) ?? readSections(heading);
  read.set(heading, targets);
  return targets;
}

/** Those of the `ansible` package, and those that a short name leads to. */
export function knownCollections(): string[] {
  return sectionsBelow('collections').flatMap((words) => words.slice(1));
}

function readSections(heading: string): Targets {
  const targets = new Map<string, string[]>();
  for (const [, , collection, ...entries] of sectionsBelow(`${heading} `)) {
    for (const entry of entries) {
      const [name = '', renamed = name] = entry.split('=');
      targets.set(name, [...(targets.get(name) ?? []), `${collection}.${renamed}`]);
    }
  }
  return targets;
}

/** The words of each section that starts so. */
function sectionsBelow(start: string): string[][] {
  return table
    .split('\n\n')
    .filter((section) => section.startsWith(start))
    .map((section) => section.trim().split(/\s+/));
}
