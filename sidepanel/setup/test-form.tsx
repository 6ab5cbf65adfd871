import { LoaderCircle } from 'lucide-react';
import { type FormEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { Button, Form } from 'react-aria-components';
import type { ModelReport } from '../../shared/models.ts';
import type { ModelConfig } from '../../shared/settings.ts';
import { formatCount, formatDuration, t } from '../i18n.ts';
import { report, update } from '../state/store.ts';
import { worker } from '../state/worker.ts';
import { type Fault, FaultNotice, faultOf } from '../ui/fault-notice.tsx';
import { Notice } from '../ui/notice.tsx';
import { reveal } from '../ui/reveal.ts';
import { Values } from '../ui/values.tsx';
import { modelName } from './providers.ts';

interface Props {
  model: ModelConfig;
  apiKey?: string;
  prepare?(): Promise<void>;
  children: ReactNode;
}

const goToChat = (): void => update({ screen: 'chat' });

/** Saves the model once it has made a real tool call. */
export function TestForm({ model, apiKey, prepare, children }: Props): ReactNode {
  const [test, setTest] = useState<{ passed?: ModelReport; error?: Fault }>();
  const isTesting = test !== undefined && !test.passed && !test.error;

  // A verdict is about the form as it was tested. After an edit, or another provider, it is neither shown nor saved.
  const edits = useRef(0);
  const fields = JSON.stringify([model, apiKey]);
  useEffect(() => {
    setTest(undefined);
    return () => void edits.current++;
  }, [fields]);

  const save = async (): Promise<void> => update({ view: await worker.saveModel({ model, apiKey }) });

  async function testAndSave(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (isTesting) return;
    const tested = edits.current;
    setTest({});
    try {
      await prepare?.();
      const passed = await worker.testModel({ model, apiKey });
      if (edits.current !== tested) return;
      await save();
      setTest({ passed });
    } catch (error) {
      if (edits.current === tested) setTest({ error: faultOf(error) });
    }
  }

  return (
    <Form className="stack model-form" onSubmit={testAndSave}>
      {children}
      {test?.error && (
        <div ref={reveal} className="problem">
          <FaultNotice tone="bad" {...test.error}>
            <Button className="button" onPress={() => save().then(goToChat, report)}>
              {t('saveAnyway')}
            </Button>
          </FaultNotice>
        </div>
      )}
      {test?.passed ? (
        <>
          <Findings name={modelName(model)} found={test.passed} />
          <Button ref={reveal} className="button primary" onPress={goToChat} autoFocus>
            {t('start')}
          </Button>
        </>
      ) : (
        <Button className="button primary" type="submit">
          {isTesting && <LoaderCircle className="spinning" />}
          {t(isTesting ? 'testing' : 'testAndSave')}
        </Button>
      )}
    </Form>
  );
}

function Findings({ name, found }: { name: string; found: ModelReport }): ReactNode {
  const values = [
    { label: t('toolCalls'), value: t(`toolCalls_${found.toolCalls}`) },
    { label: t('vision'), value: t(found.vision ? 'yes' : 'no') },
    { label: t('context'), value: t('tokens', formatCount(found.contextTokens)) },
    { label: t('testTime'), value: formatDuration(found.ms) },
  ];
  return (
    <Notice tone="good" title={t('testPassed', name)}>
      <Values values={values} />
    </Notice>
  );
}
