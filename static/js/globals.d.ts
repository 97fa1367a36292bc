// What Django's catalogue of translations defines.
declare function gettext(text: string): string;
declare function pgettext(context: string, text: string): string;
declare function ngettext(one: string, many: string, count: number): string;
declare function interpolate(pattern: string, values: object, named: true): string;
