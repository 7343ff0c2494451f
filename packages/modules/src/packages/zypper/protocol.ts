import { shlexSplit } from '@understudy/core';
import { when } from '../../shared/commands.ts';
import type { ZypperParams } from './parameters.ts';

export type Verb = 'search' | 'refresh' | 'install' | 'remove' | 'update' | 'patch' | 'dist-upgrade';

/** A word of `name`. */
export interface Request {
  readonly name: string;
  /** With its operator. */
  readonly version: string;
  readonly install: boolean;
}

export function readRequest(text: string, installsByDefault: boolean): Request {
  const [, sign = '', name = '', version = ''] = /^([-~+]?)(.*?)((?:[<>]=?|=)[0-9][^/]*)?$/s.exec(text) ?? [];
  return { name, version, install: sign === '' ? installsByDefault : sign === '+' };
}

/** zypper's command line, up to the names. */
export function zypperCommand(params: ZypperParams, verb: Verb, checkMode: boolean): string[] {
  const installs = ['install', 'update', 'patch', 'dist-upgrade'].includes(verb);
  const fetches = installs || verb === 'refresh';
  const installing = [
    '--auto-agree-with-licenses',
    ...when(params.disable_recommends, '--no-recommends'),
    ...when(params.force, '--force'),
    ...when(params.force_resolution, '--force-resolution'),
    ...when(params.oldpackage, '--oldpackage'),
    ...when(params.replacefiles, '--replacefiles'),
  ];
  return [
    ...['zypper', ...when(params.quiet, '--quiet'), '--non-interactive', '--xmlout'],
    ...shlexSplit(params.extra_args_precommand ?? ''),
    ...when(fetches && params.disable_gpg_check, '--no-gpg-checks'),
    ...when(fetches && params.auto_import_keys, '--gpg-auto-import-keys'),
    verb,
    ...when(['search', 'install', 'remove', 'update'].includes(verb), '--type', params.type),
    ...when(verb === 'search', '--match-exact', '--details', '--installed-only'),
    ...when(checkMode && verb !== 'search', '--dry-run'),
    ...when(installs, ...installing),
    ...when(verb === 'remove' && params.clean_deps, '--clean-deps'),
    ...when(verb === 'dist-upgrade' && params.allow_vendor_change, '--allow-vendor-change'),
    ...when(verb !== 'search' && verb !== 'refresh', ...shlexSplit(params.extra_args ?? '')),
  ];
}

const ENTITIES: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

function plain(xml: string): string {
  return xml.replace(/&(\w+);/g, (whole, name: string) => ENTITIES[name] ?? whole);
}

/** A package in zypper's XML, and the list that it is in, such as `to-install`. */
export interface Solvable {
  readonly list: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
}

export function solvablesIn(xml: string): Solvable[] {
  return [...xml.matchAll(/<(to-[\w-]+|solvable-list)>(.*?)<\/\1>/gs)].flatMap(([, list = '', inside = '']) =>
    [...inside.matchAll(/<solvable ([^>]*)>/g)].map(([, text = '']) => ({
      list,
      attributes: attributesIn(text),
    })),
  );
}

function attributesIn(tag: string): Record<string, string | undefined> {
  return Object.fromEntries(
    [...tag.matchAll(/([\w-]+)="([^"]*)"/g)].map(([, name, value = '']) => [name, plain(value)]),
  );
}

/** The attributes of each repository in zypper's XML, and its `url`. */
export function repositoriesIn(xml: string): Readonly<Record<string, string | undefined>>[] {
  return [...xml.matchAll(/<repo ([^>]*?)(?:\/>|>(.*?)<\/repo>)/gs)].map(([, tag = '', inside = '']) => {
    const attributes = attributesIn(tag);
    const url = /<url>(.*?)<\/url>/s.exec(inside)?.[1];
    return { ...attributes, url: url === undefined ? attributes.metalink : plain(url) };
  });
}

export function messagesIn(xml: string): string[] {
  return [...xml.matchAll(/<message[^>]*>(.*?)<\/message>/gs)].map(([, text = '']) => plain(text));
}
