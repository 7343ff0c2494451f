/** Every difference between Ansible's two generations of templating, as data. */
export interface Dialect {
  readonly name: 'classic' | 'native';
  /** A template's result keeps its type. Otherwise it is text, read back as a list, dict or boolean if it looks like one. */
  readonly keepsTypes: boolean;
  /** A condition must give a boolean. Otherwise any value counts by its truth. */
  readonly strictConditions: boolean;
  /** set_fact turns the texts yes, no, true and false into booleans. */
  readonly setFactReadsBooleans: boolean;
}

/** ansible-core up to 2.18. */
export const CLASSIC: Dialect = {
  name: 'classic',
  keepsTypes: false,
  strictConditions: false,
  setFactReadsBooleans: true,
};

/** ansible-core 2.19 and later. */
export const NATIVE: Dialect = {
  name: 'native',
  keepsTypes: true,
  strictConditions: true,
  setFactReadsBooleans: false,
};
