import '@shoelace-style/shoelace/dist/themes/light.css';
import '@shoelace-style/shoelace/dist/components/button/button.js';
import '@shoelace-style/shoelace/dist/components/checkbox/checkbox.js';
import '@shoelace-style/shoelace/dist/components/dialog/dialog.js';
import '@shoelace-style/shoelace/dist/components/input/input.js';
import '@shoelace-style/shoelace/dist/components/option/option.js';
import '@shoelace-style/shoelace/dist/components/select/select.js';
import '@shoelace-style/shoelace/dist/components/switch/switch.js';

const root = document.querySelector('#root');
root.innerHTML = `<sl-button>Edit</sl-button><sl-dialog label="Profile"><form>
  <sl-input name=city label=City></sl-input>
  <sl-select name=team label=Team hoist><sl-option value=a>Ants</sl-option><sl-option value=b>Bees</sl-option></sl-select>
  <sl-checkbox name=news>News</sl-checkbox> <sl-switch name=dark>Dark</sl-switch>
  <sl-button type=submit>Save</sl-button></form></sl-dialog>`;
root.querySelector('sl-button').addEventListener('click', () => root.querySelector('sl-dialog').show());
root.addEventListener('submit', (event) => {
  event.preventDefault();
  const saved = Object.fromEntries(new FormData(event.target));
  window.state = () => saved;
});
