import { api } from "../api/client";
import { download } from "../ui/download";

/** A download that fails tells the page nothing, so the server is asked first whether it is there. */
export async function downloadFromServer(address: string, name: string) {
  await api.standings();
  download(address, name);
}
