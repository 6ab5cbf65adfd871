export interface Product {
  sku: string;
  name: string;
  category: string;
  price: number;
  stock: number;
}

export interface Message {
  id: number;
  from: string;
  subject: string;
  body: string;
  isRead: boolean;
  replies: string[];
}

/** All of it is made up. It lives in memory, and `/api/state` returns it. */
export interface State {
  contacts: Record<string, string>[];
  products: Product[];
  messages: Message[];
  /** The tokens of the browsers that are signed in. */
  sessions: string[];
}

const GOODS = {
  Desk: ['Lamp', 'Tray', 'Monitor Stand', 'Pen Cup'],
  Kitchen: ['Mug', 'Kettle', 'Serving Board', 'Bowl'],
  Garden: ['Planter', 'Trowel', 'Lantern', 'Stool'],
};

function catalogue(): Product[] {
  const goods = Object.entries(GOODS).flatMap(([category, names]) => names.map((name) => ({ category, name })));
  return ['Oak', 'Copper', 'Slate', 'Bamboo']
    .flatMap((material) => goods.map(({ category, name }) => ({ category, name: `${material} ${name}` })))
    .map((good, index) => ({
      sku: `P${101 + index}`,
      ...good,
      price: 9.5 + ((index * 37) % 83),
      stock: (index * 11 + 5) % 24,
    }));
}

const MAIL = [
  [
    'grace@example.com',
    'Please add me to your contacts',
    'I am Grace Okafor, a buyer at Harbor Books in Lisbon. My number is +351 21 555 0142.',
  ],
  [
    'wei@example.com',
    'Is the Copper Kettle in stock?',
    'We would like six for our café. How many do you have, and at what price?',
  ],
  ['billing@example.com', 'Invoice 2041 is due', 'Invoice 2041, for $348.50, is due on the 15th.'],
  ['sam@example.com', 'Thank you', 'The planters arrived today, all in one piece.'],
] as const;

export function initialState(): State {
  return {
    contacts: [
      { firstName: 'Wei', lastName: 'Chen', email: 'wei@example.com', company: 'Corner Café', country: 'China' },
      { firstName: 'Sam', lastName: 'Rivera', email: 'sam@example.com', company: 'Rooftop Gardens', country: 'Canada' },
    ],
    products: catalogue(),
    messages: MAIL.map(([from, subject, body], index) => ({
      id: index + 1,
      from,
      subject,
      body,
      isRead: false,
      replies: [],
    })),
    sessions: [],
  };
}
