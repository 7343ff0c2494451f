import { UNAME, unameOf } from './platform.ts';
import { assignments, type Collector, type Snapshot } from './snapshot.ts';

const FAMILIES: Readonly<Record<string, string>> = {
  RedHat:
    'RedHat|RHEL|Fedora|CentOS|Scientific|CloudLinux|OracleLinux|Amazon|Virtuozzo|XenServer|Alibaba|EulerOS|openEuler|AlmaLinux|Rocky|TencentOS|EuroLinux|Kylin Linux Advanced Server|MIRACLE',
  Debian:
    'Debian|Ubuntu|Raspbian|Neon|KDE neon|Linux Mint|SteamOS|Devuan|Kali|Cumulus Linux|Pop!_OS|Parrot|Pardus GNU/Linux|Uos|Deepin|OSMC|Univention Corporate Server',
  Suse: 'SLES|SLED|SLES_SAP|openSUSE|openSUSE Tumbleweed|openSUSE Leap|openSUSE MicroOS|ALP-Dolomite|SL-Micro',
  Archlinux: 'Archlinux|Antergos|Manjaro',
  ClearLinux: 'Clear Linux OS|Clear Linux Mix',
  Gentoo: 'Gentoo|Funtoo',
  Darwin: 'MacOSX',
};

/** An empty file, which says enough by being there. */
const ARCH_RELEASE = '/etc/arch-release';

/** What a release file says, on top of what os-release does. */
interface Identity {
  readonly name?: string | undefined;
  readonly version?: string | undefined;
  readonly minor?: string | undefined;
  readonly release?: string | undefined;
  readonly search?: string | undefined;
}

type OsRelease = Readonly<Record<string, string | undefined>>;

interface ReleaseFile {
  readonly path: string;
  readonly variety: string;
  /** Undefined when the file is not of this variety. */
  identify(text: string, os: OsRelease, snapshot: Snapshot): Identity | undefined;
}

/** A file that names its vendor, or else a kindred distribution by its first word. */
function vendor(path: string, variety: string, search: string): ReleaseFile {
  return {
    path,
    variety,
    identify: (text) => (text.includes(search) ? { name: variety, search } : { name: text.split(/\s/)[0] }),
  };
}

/** Named by the first of these that os-release mentions. */
const DEBIAN_KIN = [
  ['Debian', 'Debian'],
  ['Raspbian', 'Debian'],
  ['Ubuntu', 'Ubuntu'],
  ['SteamOS', 'SteamOS'],
  ['Kali', 'Kali'],
  ['Parrot', 'Parrot'],
  ['Devuan', 'Devuan'],
  ['Cumulus', 'Cumulus Linux'],
  ['Mint', 'Linux Mint'],
  ['UOS', 'Uos'],
  ['uos', 'Uos'],
  ['Deepin', 'Deepin'],
  ['deepin', 'Deepin'],
] as const;

/** The first that is there and fits names the distribution. */
const RELEASE_FILES: readonly ReleaseFile[] = [
  vendor('/etc/altlinux-release', 'Altlinux', 'ALT'),
  vendor('/etc/oracle-release', 'OracleLinux', 'Oracle Linux'),
  { path: '/etc/slackware-version', variety: 'Slackware', identify: () => ({ name: 'Slackware' }) },
  { path: '/etc/centos-release', variety: 'CentOS', identify: centos },
  vendor('/etc/redhat-release', 'RedHat', 'Red Hat'),
  {
    path: '/etc/os-release',
    variety: 'Amazon',
    identify: (text, os) => (text.includes('Amazon') ? amazon(os) : undefined),
  },
  {
    path: '/etc/system-release',
    variety: 'Amazon',
    identify: (text) =>
      text.includes('Amazon') ? { name: 'Amazon', version: / (\d+)( |$)/.exec(text)?.[1] } : undefined,
  },
  { path: '/etc/alpine-release', variety: 'Alpine', identify: (text) => ({ name: 'Alpine', version: text }) },
  {
    path: '/etc/os-release',
    variety: 'Archlinux',
    identify: (text) => (text.includes('Arch Linux') ? { name: 'Archlinux' } : undefined),
  },
  {
    path: '/etc/os-release',
    variety: 'SUSE',
    identify: (text, os, snapshot) => (/suse/i.test(text) ? suse(text, os, snapshot) : undefined),
  },
  { path: '/etc/gentoo-release', variety: 'Gentoo', identify: () => ({ name: 'Gentoo' }) },
  { path: '/etc/os-release', variety: 'Debian', identify: debian },
  { path: '/etc/lsb-release', variety: 'Debian', identify: debian },
  {
    path: '/usr/lib/os-release',
    variety: 'ClearLinux',
    identify: (_, os) => (os.NAME?.includes('Clear Linux') ? { name: os.NAME, release: os.ID } : undefined),
  },
  { path: '/etc/os-release', variety: 'Flatcar', identify: (_, os) => (os.ID === 'flatcar' ? {} : undefined) },
  {
    path: '/etc/os-release',
    variety: 'NA',
    identify: (_, os) => ({ name: os.NAME, version: os.VERSION_ID ? undefined : os.VERSION }),
  },
];

function centos(text: string): Identity | undefined {
  if (text.includes('CentOS Stream')) return { release: 'Stream' };
  return text.includes('TencentOS Server') ? { name: 'TencentOS' } : undefined;
}

function amazon(os: OsRelease): Identity {
  return { name: 'Amazon', minor: os.VERSION_ID?.split('.')[1] ?? 'NA' };
}

function suse(text: string, os: OsRelease, snapshot: Snapshot): Identity {
  const forSap = snapshot.link('/etc/products.d/baseproduct')?.endsWith('SLES_SAP.prod');
  const [version, servicePack] = /^\d+(?:\.(\d+))?/.exec(os.VERSION_ID ?? '') ?? [];
  const withoutPack = /open/i.test(text) ? '' : '0';
  return {
    name: forSap ? 'SLES_SAP' : os.NAME,
    version,
    release: /open|enterprise/i.test(text) ? (servicePack ?? withoutPack) : undefined,
  };
}

function debian(text: string, os: OsRelease, snapshot: Snapshot): Identity | undefined {
  const name = DEBIAN_KIN.find(([word]) => text.includes(word))?.[1];
  if (name === 'Cumulus Linux') return { name, release: os.VERSION };
  if (name === 'Devuan') return { name, release: /([a-z]+)\)?$/.exec(os.PRETTY_NAME ?? '')?.[1] };
  if (name !== 'Debian') return name && { name };
  const minor = /^\d+\.(\d+)/.exec(snapshot.file('/etc/debian_version') ?? '')?.[1];
  return { name, minor, release: /^\S+ \S+ ?\S* \((.+)\)/.exec(os.PRETTY_NAME ?? '')?.[1] };
}

/** Debian and CentOS keep their minor version out of os-release, and Red Hat's had none before version 7. */
function versionOf(os: OsRelease, snapshot: Snapshot): string | undefined {
  const debianVersion = snapshot.file('/etc/debian_version');
  if (os.ID === 'debian') return /^\d+\.\d+/.exec(debianVersion ?? '')?.[0] ?? os.VERSION_ID ?? debianVersion;
  const stated = (path: string): string | undefined => /release (\d+\.\d+)/.exec(snapshot.file(path) ?? '')?.[1];
  if (os.ID === 'centos') return stated('/etc/centos-release') ?? os.VERSION_ID;
  return os.VERSION_ID ?? stated('/etc/redhat-release');
}

/** Such as "openEuler release 24.03 (LTS-SP1)", from the first file that is named after a vendor. */
function vendorLine(snapshot: Snapshot): string | undefined {
  const names = snapshot.namesIn('/etc').filter((name) => /^(?!os-|lsb-|oem-|system-)\w+-release$/.test(name));
  return names.sort().flatMap((name) => snapshot.file(`/etc/${name}`) ?? [])[0];
}

function codenameOf(os: OsRelease, snapshot: Snapshot): string | undefined {
  return (
    os.VERSION_CODENAME ??
    os.UBUNTU_CODENAME ??
    /\((\D+)\)/.exec(os.VERSION ?? '')?.[1] ??
    /, (\D+)$/.exec(os.VERSION ?? '')?.[1] ??
    /\d \((.+)\)$/m.exec(vendorLine(snapshot) ?? '')?.[1]
  );
}

function identify(os: OsRelease, snapshot: Snapshot): [ReleaseFile, Identity] | [] {
  for (const file of RELEASE_FILES) {
    const text = snapshot.file(file.path);
    const identity = text === undefined ? undefined : file.identify(text, os, snapshot);
    if (identity) return [file, identity];
  }
  return [];
}

type DistributionFacts = {
  readonly distribution: string;
  readonly distribution_major_version: string;
  readonly os_family: string;
  readonly [name: string]: string | boolean | undefined;
};

export function distributionOf(snapshot: Snapshot): DistributionFacts {
  const { system, kernel } = unameOf(snapshot);
  const os = assignments(snapshot.file('/etc/os-release') ?? snapshot.file('/usr/lib/os-release'));
  const mac = system === 'Darwin' ? { name: 'MacOSX', version: snapshot.output('macos'), release: kernel } : undefined;
  const arch = snapshot.exists(ARCH_RELEASE);
  const [file, found] = arch ? [] : identify(os, snapshot);
  const identity: Identity = mac ?? found ?? {};
  const byId = os.ID === 'centos' ? 'CentOS' : os.ID?.replace(/^./, (letter) => letter.toUpperCase());
  const name = (arch ? 'Archlinux' : identity.name) ?? byId ?? 'OtherLinux';
  const usual = mac?.version ?? versionOf(os, snapshot) ?? 'NA';
  return {
    distribution: name,
    distribution_release: identity.release ?? codenameOf(os, snapshot) ?? 'NA',
    distribution_version: identity.version ?? usual,
    distribution_major_version: usual.split('.')[0] || 'NA',
    distribution_minor_version: identity.minor,
    distribution_file_path: arch ? ARCH_RELEASE : file?.path,
    distribution_file_variety: arch ? 'Archlinux' : file?.variety,
    distribution_file_parsed: file && true,
    distribution_file_search_string: identity.search,
    os_family: Object.keys(FAMILIES).find((family) => FAMILIES[family]?.split('|').includes(name)) ?? name,
  };
}

export const distribution: Collector = {
  needs: {
    files: [...RELEASE_FILES.map(({ path }) => path), '/etc/*-release', '/etc/debian_version'],
    paths: [ARCH_RELEASE],
    links: ['/etc/products.d/baseproduct'],
    scripts: { ...UNAME, macos: '! has sw_vers || sw_vers -productVersion' },
  },
  read: distributionOf,
};

export const lsb: Collector = {
  needs: { files: ['/etc/lsb-release'], scripts: { lsb: '! has lsb_release || lsb_release -a' } },
  read(snapshot) {
    const file = assignments(snapshot.file('/etc/lsb-release'));
    const field = (label: string, name: string): string | undefined =>
      new RegExp(`^${label}:\\s*"?(.*?)"?$`, 'm').exec(snapshot.output('lsb'))?.[1] ?? file[`DISTRIB_${name}`];
    const release = field('Release', 'RELEASE');
    return {
      lsb: {
        id: field('Distributor ID', 'ID'),
        description: field('Description', 'DESCRIPTION'),
        release,
        codename: field('Codename', 'CODENAME'),
        major_release: release?.split('.')[0],
      },
    };
  },
};
