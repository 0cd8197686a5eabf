// The types of the modules in `web/shared/`, which have no annotations.
declare module "dom.js" {
  export function make<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    attributes?: Record<string, unknown>,
    ...children: unknown[]
  ): HTMLElementTagNameMap[Tag];
  export function makeShape(tag: string, attributes?: Record<string, unknown>, ...children: unknown[]): SVGElement;
  export function byId(id: string): HTMLElement | null;
  export function fill<Target extends Element>(element: Target, ...children: unknown[]): Target;
}

declare module "stored.js" {
  export function recall<Value>(storage: "localStorage" | "sessionStorage", key: string): Value | null;
  export function remember(storage: "localStorage" | "sessionStorage", key: string, value: unknown): void;
}
