// Shows its props, and tries what a site does not allow.
const write = (_, value) => (typeof value === 'function' ? 'a function' : value);

function runInlineScript() {
  const script = document.createElement('script');
  script.textContent = 'document.title = "It ran"';
  document.head.append(script);
}

export default function Board(props) {
  return (
    <div>
      <button onClick={() => props.moves.roll()}>Roll</button>
      <button onClick={() => props.moves.clear()}>Clear</button>
      <button onClick={() => props.undo()}>Undo</button>
      <button onClick={() => props.events.endGame()}>Quit</button>
      <button onClick={runInlineScript}>Script</button>
      {/* oxlint-disable-next-line no-eval */}
      <button onClick={() => globalThis.eval('document.title = "It ran"')}>Eval</button>
      <pre hidden>{JSON.stringify(props, write)}</pre>
    </div>
  );
}
