// A page that leaves everything to a Worker of its own.
const generate = () =>
  new Promise((resolve, reject) => {
    const worker = new Worker(new URL('./in-worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
  });
globalThis.steps = { generate };

// With no driver, it takes the step itself, and sends the outcome and its errors to the address after its #.
if (location.hash) {
  const errors = [];
  console.error = (...parts) => errors.push(parts.join(' '));
  addEventListener('error', ({ message }) => errors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));
  generate()
    .catch(String)
    .then((result) => fetch(location.hash.slice(1), { method: 'POST', body: JSON.stringify({ result, errors }) }));
}
