// Takes a page's first step, and sends the outcome to the address after the # of its own.
const outcome = await globalThis.steps.generate().catch(String);
await fetch(location.hash.slice(1), { method: 'POST', body: JSON.stringify(outcome) });
