// A controlled input that re-renders all the time. Typing leads, by a debounce and two effects, to two requests.
import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

function useAnswer(question, delay) {
  const [answer, setAnswer] = useState('');
  useEffect(() => {
    const timer = question && setTimeout(async () => setAnswer(await (await fetch('/slow')).text()), delay);
    return () => clearTimeout(timer);
  }, [question, delay]);
  return answer;
}

function App() {
  const [query, setQuery] = useState('');
  const [, setTick] = useState(0);
  useEffect(() => void setInterval(() => setTick(Date.now()), 200), []);
  const first = useAnswer(query, 300);
  const second = useAnswer(first, 0);
  return (
    <>
      <input aria-label="Query" value={query} onChange={(event) => setQuery(event.target.value)} />
      <p id="out">{query}</p>
      <p>{second && `${first}, then ${second}`}</p>
    </>
  );
}

createRoot(document.getElementById('root')).render(<App />);
