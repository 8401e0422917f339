// Requests to the server. This is XMLHttpRequest because fetch reports no progress of an upload.

/** A failed request. Its message is fit to show, and `answer` is the server's JSON, if any. */
export class Failure extends Error {
  constructor(message, status = 0, answer = {}) {
    super(message);
    this.answer = answer;
    // Otherwise the request itself is at fault, and sending it again would not help.
    this.isPassing = status < 400 || status >= 500 || status === 408 || status === 429;
  }
}

/**
 * Post form data or JSON, and return the answer: the last line of JSON that the server sends.
 * `seconds` is how long the server may stay silent, unless it still answers at the address `health`.
 * `signal` cancels. `onSending` receives the share of the body that is sent, and `onLine` the latest
 * whole line of the answer.
 */
export function post(address, body, { seconds = 20, health, signal, onSending, onLine } = {}) {
  const request = new XMLHttpRequest();
  let timer;
  return new Promise((resolve, reject) => {
    const giveUp = (message) => {
      reject(new Failure(message));
      request.abort();
    };
    const restartTimer = () => {
      clearTimeout(timer);
      timer = setTimeout(onSilence, 1000 * seconds);
    };
    const onSilence = async () => {
      const mine = timer;
      const isAlive = health && (await answers(health, seconds));
      if (timer !== mine) return; // The server has spoken meanwhile, or the request has ended.
      if (isAlive) restartTimer();
      else giveUp("The server is not answering.");
    };
    if (signal?.aborted) return giveUp("Cancelled.");
    signal?.addEventListener("abort", () => giveUp("Cancelled."));
    request.onerror = () => giveUp("The server cannot be reached.");
    request.upload.onprogress = ({ loaded, total }) => {
      restartTimer();
      onSending?.(loaded / total);
    };
    request.onprogress = () => {
      restartTimer();
      const text = request.responseText;
      onLine?.(lastLine(text.slice(0, text.lastIndexOf("\n") + 1)) ?? {});
    };
    request.onload = () => {
      const { status, responseText } = request;
      const answer = lastLine(responseText);
      if (status < 300 && answer && !answer.error) return resolve(answer);
      const message = answer?.error ?? `The server’s answer (status ${status}) cannot be used.`;
      reject(new Failure(message, status, answer));
    };

    restartTimer();
    request.open("POST", address);
    request.setRequestHeader("Accept", "application/json");
    if (body instanceof FormData) return request.send(body);
    request.setRequestHeader("Content-Type", "application/json");
    request.send(JSON.stringify(body));
  }).finally(() => {
    clearTimeout(timer);
    timer = undefined;
  });
}

const answers = (address, seconds) =>
  fetch(address, { signal: AbortSignal.timeout(1000 * seconds) }).then(({ ok }) => ok, () => false);

function lastLine(text) {
  try {
    return JSON.parse(text.trimEnd().split("\n").at(-1));
  } catch {
    return undefined;
  }
}
