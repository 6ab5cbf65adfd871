import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import Select from 'react-select';

const optionsOf = (...labels) => labels.map((label) => ({ label, value: label.toLowerCase() }));

function Form() {
  const [state, setState] = useState({ name: '', gift: false, size: 's' });
  const set = (change) => setState({ ...state, ...change });
  const submit = (event) => {
    event.preventDefault();
    window.state = () => state;
  };
  return (
    <form onSubmit={submit}>
      <label>
        Name <input value={state.name} onChange={({ target }) => set({ name: target.value })} />
      </label>
      <label>
        Gift <input type="checkbox" checked={state.gift} onChange={({ target }) => set({ gift: target.checked })} />
      </label>
      <select aria-label="Size" value={state.size} onChange={({ target }) => set({ size: target.value })}>
        <option value="s">Small</option>
        <option value="l">Large</option>
      </select>
      <Select
        aria-label="Country"
        options={optionsOf('Niger', 'Nigeria', 'Norway')}
        onChange={({ value }) => set({ country: value })}
      />
      <Select
        aria-label="Tags"
        isMulti
        options={optionsOf('Red', 'Blue')}
        onChange={(tags) => set({ tags: tags.map(({ value }) => value) })}
      />
      <button type="submit" disabled={!state.name}>
        Save
      </button>
    </form>
  );
}

createRoot(document.querySelector('#root')).render(<Form />);
