import { createApp, reactive } from 'vue/dist/vue.esm-browser.prod.js';

const form = reactive({ name: '', age: 0, plan: 'free', note: '' });
window.state = () => JSON.parse(JSON.stringify(form));
createApp({
  setup: () => ({ form }),
  template: `<label>Name <input v-model.trim="form.name"></label>
    <label>Age <input type="number" v-model.number="form.age"></label>
    <label><input type="radio" value="free" v-model="form.plan">Free</label>
    <label><input type="radio" value="pro" v-model="form.plan">Pro</label>
    <label v-if="form.plan === 'pro'">Note <textarea v-model.lazy="form.note"></textarea></label>
    <button @click="form.isSaved = true">Save</button>`,
}).mount('#root');
