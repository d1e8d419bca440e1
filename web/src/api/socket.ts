const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;

/** Listens to a socket of the server, and reconnects until the returned function is called. */
export function listen<Message>(
  path: string,
  onMessage: (message: Message, first: boolean) => void,
  onDrop: () => void,
): () => void {
  let socket: WebSocket;
  let retry: number | undefined;
  let delay = FIRST_RETRY_MS;

  function connect() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/${path}`);
    let first = true;
    socket.onmessage = (event) => {
      delay = FIRST_RETRY_MS;
      onMessage(JSON.parse(event.data), first);
      first = false;
    };
    socket.onclose = () => {
      retry = window.setTimeout(connect, delay);
      delay = Math.min(2 * delay, LONGEST_RETRY_MS);
      onDrop();
    };
  }

  connect();
  return () => {
    clearTimeout(retry);
    socket.onclose = null;
    socket.onmessage = null;
    socket.close();
  };
}
