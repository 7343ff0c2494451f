import { fault } from './fault.ts';
import { isNumeric, roundFloat, toDouble } from './number.ts';
import { type CivilTime, strftime } from './strftime.ts';
import { Float, type Operator, PyObject, type Value } from './value.ts';

const SECOND = 1_000_000n;
const DAY = 86_400n * SECOND;
const FIELDS = ['year', 'month', 'day', 'hour', 'minute', 'second', 'microsecond'];

const floorMod = (a: bigint, b: bigint): bigint => ((a % b) + b) % b;
const pad = (value: number, width = 2): string => String(value).padStart(width, '0');

/** Python's `timedelta`. */
export class TimeDelta extends PyObject {
  readonly typeName = 'timedelta';

  constructor(readonly micros: bigint) {
    super();
  }

  private get parts(): Record<'days' | 'seconds' | 'microseconds', number> {
    const rest = floorMod(this.micros, DAY);
    return {
      days: Number((this.micros - rest) / DAY),
      seconds: Number(rest / SECOND),
      microseconds: Number(rest % SECOND),
    };
  }

  get totalSeconds(): number {
    return Number(this.micros) / 1e6;
  }

  repr(): string {
    const parts = Object.entries(this.parts).filter(([, amount]) => amount !== 0);
    return `datetime.timedelta(${parts.map((part) => part.join('=')).join(', ') || 0})`;
  }

  override str(): string {
    const { days, seconds, microseconds } = this.parts;
    const clock = `${Math.floor(seconds / 3600)}:${pad(Math.floor(seconds / 60) % 60)}:${pad(seconds % 60)}`;
    const prefix = days === 0 ? '' : `${days} day${Math.abs(days) === 1 ? '' : 's'}, `;
    return prefix + clock + (microseconds ? `.${pad(microseconds, 6)}` : '');
  }

  override truthy(): boolean {
    return this.micros !== 0n;
  }

  override equals(other: Value): boolean {
    return this.compare(other) === 0;
  }

  override compare(other: Value): number | undefined {
    return other instanceof TimeDelta ? Number(this.micros - other.micros) : undefined;
  }

  override operate(operator: Operator, other: Value, reflected: boolean): Value | undefined {
    const scaled = (micros: number): TimeDelta => new TimeDelta(BigInt(roundFloat(micros, 0)));
    if (isNumeric(other) && operator === '*') return scaled(Number(this.micros) * toDouble(other));
    if (isNumeric(other) && operator === '/' && !reflected) return scaled(Number(this.micros) / toDouble(other));
    if (!(other instanceof TimeDelta)) return undefined;
    if (operator === '/') return new Float(this.totalSeconds / other.totalSeconds);
    if (operator === '//') return Math.floor(this.totalSeconds / other.totalSeconds);
    if (operator === '+') return new TimeDelta(this.micros + other.micros);
    return operator === '-' ? new TimeDelta(this.micros - other.micros) : undefined;
  }

  override attribute(name: string): Value | undefined {
    return Object.entries(this.parts).find(([key]) => key === name)?.[1];
  }
}

/** Python's `datetime`, and its `date`. */
export class DateTime extends PyObject {
  /** `wall` counts microseconds from 1970 on this time's own clock; `offset` is its zone, in minutes east of UTC. */
  constructor(
    readonly wall: bigint,
    readonly offset: number | undefined,
    readonly typeName: 'datetime' | 'date' = 'datetime',
  ) {
    super();
  }

  /** From year, month and day, then any of hour, minute, second and microsecond. */
  static of(fields: readonly number[], offset?: number): DateTime {
    const [year = 1, month = 1, day = 1, hour = 0, minute = 0, second = 0, micros = 0] = fields;
    const date = new Date(0);
    date.setUTCFullYear(year, month - 1, day);
    if (month < 1 || month > 12) throw fault('month must be in 1..12');
    if (date.getUTCDate() !== day) throw fault('day is out of range for month');
    if (hour > 23 || minute > 59 || second > 59) throw fault('the time of day is out of range');
    const wall = BigInt(date.setUTCHours(hour, minute, second)) * 1000n + BigInt(micros);
    return new DateTime(wall, offset, fields.length > 3 ? 'datetime' : 'date');
  }

  /** The time of an instant, with no zone attached: on the controller's clock, or in UTC. */
  static at(seconds: number, utc: boolean): DateTime {
    const offset = utc ? 0 : -new Date(seconds * 1000).getTimezoneOffset();
    return new DateTime(BigInt(Math.round((seconds + offset * 60) * 1e6)), undefined);
  }

  get civil(): CivilTime {
    const microsecond = floorMod(this.wall, SECOND);
    const clock = new Date(Number((this.wall - microsecond) / 1000n));
    return { clock, microsecond: Number(microsecond), offset: this.offset };
  }

  get fields(): number[] {
    const { clock, microsecond = 0 } = this.civil;
    const date = [clock.getUTCFullYear(), clock.getUTCMonth() + 1, clock.getUTCDate()];
    return this.typeName === 'date'
      ? date
      : [...date, clock.getUTCHours(), clock.getUTCMinutes(), clock.getUTCSeconds(), microsecond];
  }

  /** Seconds since 1970. A time with no zone is the controller's. */
  get timestamp(): number {
    const offset = this.offset ?? -new Date(this.civil.clock.toISOString().slice(0, -1)).getTimezoneOffset();
    return Number(this.wall) / 1e6 - offset * 60;
  }

  isoformat(separator = 'T'): string {
    const { civil } = this;
    const date = strftime('%Y-%m-%d', civil).padStart(10, '0');
    if (this.typeName === 'date') return date;
    return (
      date +
      separator +
      strftime(civil.microsecond ? '%T.%f' : '%T', civil) +
      strftime('%z', civil).replace(/..$/, ':$&')
    );
  }

  repr(): string {
    const fields = this.fields;
    while (fields.length > 5 && fields.at(-1) === 0) fields.pop();
    const zone = this.offset ? `timezone(${new TimeDelta(BigInt(this.offset * 60) * SECOND).repr()})` : 'timezone.utc';
    return `datetime.${this.typeName}(${fields.join(', ')}${this.offset === undefined ? '' : `, tzinfo=datetime.${zone}`})`;
  }

  override str(): string {
    return this.isoformat(' ');
  }

  override toData(): string {
    return this.isoformat();
  }

  override equals(other: Value): boolean {
    return other instanceof DateTime && this.isComparable(other) && this.since(other) === 0n;
  }

  override compare(other: Value): number | undefined {
    return other instanceof DateTime ? Number(this.since(other)) : undefined;
  }

  override operate(operator: Operator, other: Value, reflected: boolean): Value | undefined {
    if (other instanceof DateTime && operator === '-') return new TimeDelta(this.since(other));
    if (!(other instanceof TimeDelta) || !(operator === '+' || (operator === '-' && !reflected))) return undefined;
    const shift = other.micros - (this.typeName === 'date' ? floorMod(other.micros, DAY) : 0n);
    return new DateTime(this.wall + (operator === '+' ? shift : -shift), this.offset, this.typeName);
  }

  override attribute(name: string): Value | undefined {
    return this.fields[FIELDS.indexOf(name)];
  }

  /** A copy with some fields, by Python's names for them, changed. */
  replace(change: (field: string) => number | undefined): DateTime {
    return DateTime.of(
      this.fields.map((value, index) => change(FIELDS[index] ?? '') ?? value),
      this.offset,
    );
  }

  private isComparable(other: DateTime): boolean {
    return this.typeName === other.typeName && (this.offset === undefined) === (other.offset === undefined);
  }

  private since(other: DateTime): bigint {
    if (!this.isComparable(other))
      throw fault("can't compare offset-naive and offset-aware datetimes, or dates and datetimes");
    return this.wall - other.wall - BigInt(((this.offset ?? 0) - (other.offset ?? 0)) * 60) * SECOND;
  }
}
