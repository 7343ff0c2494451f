/** Every difference between Ansible's two generations of templating, as data. */
export interface Dialect {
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
  /** `omit` is an object that drops out of lists and text too. Otherwise it is a text that only removes a dict's key. */
  readonly omitsAnywhere: boolean;
  /** An error in an item's templates fails the whole task, and later items do not run. */
  readonly errorEndsLoop: boolean;
  /** @deprecated Use `errorEndsLoop`. */
  readonly undefinedEndsLoop: boolean;
  /** A failure that has no `msg` gets one. */
  readonly failuresHaveMessage: boolean;
  /** A task whose `when` is false is skipped even if its `delegate_to` is undefined. */
  readonly skipsBeforeDelegating: boolean;
}

/** ansible-core up to 2.18. */
export const CLASSIC: Dialect = {
  name: 'classic',
  keepsTypes: false,
  readsBack: 'containers',
  strictConditions: false,
  setFactReadsBooleans: true,
  defersErrors: false,
  revisedPlugins: false,
  omitsAnywhere: false,
  errorEndsLoop: true,
  undefinedEndsLoop: true,
  failuresHaveMessage: false,
  skipsBeforeDelegating: true,
};

/** ansible-core up to 2.18 with `jinja2_native = true`. */
export const CLASSIC_NATIVE: Dialect = {
  ...CLASSIC,
  keepsTypes: true,
  readsBack: 'literals',
  setFactReadsBooleans: false,
};

/** ansible-core 2.19 and later. */
export const NATIVE: Dialect = {
  name: 'native',
  keepsTypes: true,
  readsBack: 'nothing',
  strictConditions: true,
  setFactReadsBooleans: false,
  defersErrors: true,
  revisedPlugins: true,
  omitsAnywhere: true,
  errorEndsLoop: false,
  undefinedEndsLoop: false,
  failuresHaveMessage: true,
  skipsBeforeDelegating: false,
};
