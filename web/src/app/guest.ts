import { computed, signal } from "@preact/signals";
import { path } from "./router";
import { store, stored } from "./settings";

const code = computed(() => path.value.match(/^\/join\/(\w+)$/)?.[1]);

/** Set while the page is a guest's. The token is empty for one who only watches. */
export const guest = computed(() =>
  code.value ? { code: code.value, token: signal(stored(`seat.${code.value}`, "")) } : undefined,
);

export function keepToken(code: string, token: string) {
  store(`seat.${code}`, token);
  if (guest.value?.code === code) guest.value.token.value = token;
}
