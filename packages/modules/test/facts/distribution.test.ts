import { expect, test } from 'vitest';
import { distributionOf } from '../../src/shared/facts/distribution.ts';
import { Snapshot } from '../../src/shared/facts/snapshot.ts';
// Release files, each with the facts that ansible-core 2.17 found on a host that had them.
import recorded from './distributions.json' with { type: 'json' };

test.each(recorded)('$name', ({ files, facts }) => {
  expect(distributionOf(new Snapshot({ files }))).toEqual(facts);
});
