const pad = (part: number): string => String(part).padStart(2, '0');
const isoDay = (date: Date): string => `${date.getFullYear()}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`;

/** What `{{date.…}}` holds for a thread that started at `now`, in the user's time zone. */
export function datesAt(now: number): Record<string, string> {
  const today = new Date(now);
  const [year, month, day] = [today.getFullYear(), today.getMonth(), today.getDate()];
  const dates: Record<string, string> = {
    today: isoDay(today),
    yesterday: isoDay(new Date(year, month, day - 1)),
    tomorrow: isoDay(new Date(year, month, day + 1)),
    thisYear: String(year),
    lastYear: String(year - 1),
  };
  for (const [name, offset] of Object.entries({ lastMonth: -1, thisMonth: 0, nextMonth: 1 })) {
    const first = new Date(year, month + offset, 1);
    dates[name] = isoDay(first).slice(0, 7);
    dates[`${name}Start`] = isoDay(first);
    dates[`${name}End`] = isoDay(new Date(year, month + offset + 1, 0));
    dates[`${name}Name`] = `${MONTHS[first.getMonth()]} ${first.getFullYear()}`;
  }
  return dates;
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
