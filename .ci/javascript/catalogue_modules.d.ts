// The types of the modules in `web/catalogue/` that have no annotations and that annotated modules import.
declare module "book.js" {
  export type Weapon = { id: string; name: string; type: string };
  export type Band = { name: string; up_to: number };
  export const book: { labels: Record<string, string>; bands: Band[] };
  export const DASH: string;
  export function part<Value>(weapon: Weapon, name: string): Value | undefined;
  export function getRollChance(roll: number): number;
}

declare module "links.js" {
  export function weaponKnownAs(id: string): import("book.js").Weapon | undefined;
}

declare module "place.js" {
  export const place: { character: string };
  export function change(changes: Partial<typeof place>): void;
  export function openWeapons(ids: string[], character?: string): void;
}

declare module "scales.js" {
  export function scaleOf(
    series: { steps: string[] },
    values: number[],
    isLogarithmic: boolean,
  ): { along(value: number): number; ticks: { value: number; label: string }[] };
}

declare module "widgets.js" {
  export function button(
    content: unknown,
    onclick: () => void,
    attributes?: Record<string, unknown>,
  ): HTMLButtonElement;
  export function labelled(text: string, control: HTMLElement): HTMLLabelElement;
  export function options(choices: [string, string][], selectedValue?: string): HTMLOptionElement[];
}
