import ReconnectingWebSocket from "partysocket/ws";

const RETRIES = {
  minReconnectionDelay: 250,
  maxReconnectionDelay: 3000,
  reconnectionDelayGrowFactor: 2,
  // After many failures a browser may itself hold a connection back for longer than the usual 4 seconds.
  connectionTimeout: 30_000,
};

/** Listens to a socket of the server, and reconnects until the returned function is called. */
export function listen<Message>(path: string, onMessage: (message: Message) => void, onClose: () => void): () => void {
  const socket = new ReconnectingWebSocket(`${location.origin.replace("http", "ws")}/api/${path}`, null, RETRIES);
  socket.onmessage = (event) => onMessage(JSON.parse(event.data));
  socket.onclose = onClose;
  // A browser can keep a page for its Back button, sockets and all, so that whoever has left would seem to be there.
  const listening = new AbortController();
  addEventListener("pagehide", () => socket.close(), { signal: listening.signal });
  addEventListener("pageshow", ({ persisted }) => persisted && socket.reconnect(), { signal: listening.signal });
  return () => {
    listening.abort();
    socket.onclose = null;
    socket.close();
  };
}
