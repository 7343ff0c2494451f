import type { Collector } from '../../shared/facts/snapshot.ts';

/** The weekday is in the login's own language. The zone's names in January and July tell what it is called in summer. */
const SCRIPT = `LC_ALL=$own_locale date '+%s|%Y|%m|%d|%H|%M|%S|%A|%w|%W|%Z|%z|%N'
case \${TZ-$(readlink /etc/localtime || echo unknown)} in *UTC) ;; *) for month in 01 07; do date -d "$(date +%Y)-$month-01" '+%z %Z'; done ;; esac`;

export const dateTime: Collector = {
  needs: { scripts: { date: SCRIPT } },
  read(snapshot) {
    const [now = '', ...seasons] = snapshot.output('date').split('\n');
    const [epoch = '0', year, month, day, hour, minute, second, weekday, weekdayNumber, week, tz, offset, nanos = ''] =
      now.split('|');
    const micros = /^\d{6}/.exec(nanos)?.[0] ?? '000000';
    const utc = new Date(Number(epoch) * 1000).toISOString().slice(0, 19);
    const basic = `${year}${month}${day}T${hour}${minute}${second}`;
    const summer = seasons.sort((a, b) => Number.parseInt(b, 10) - Number.parseInt(a, 10))[0];
    return {
      date_time: {
        year,
        month,
        weekday,
        weekday_number: weekdayNumber,
        weeknumber: week,
        day,
        hour,
        minute,
        second,
        epoch,
        epoch_int: epoch,
        date: `${year}-${month}-${day}`,
        time: `${hour}:${minute}:${second}`,
        iso8601_micro: `${utc}.${micros}Z`,
        iso8601: `${utc}Z`,
        iso8601_basic: basic + micros,
        iso8601_basic_short: basic,
        tz,
        tz_dst: summer?.split(' ')[1] ?? tz,
        tz_offset: offset,
      },
    };
  },
};
