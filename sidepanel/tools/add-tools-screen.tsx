import { type ReactNode, useState } from 'react';
import { z } from 'zod';
import { RestTool } from '../../shared/tools-file.ts';
import { t } from '../i18n.ts';
import { go } from '../state/store.ts';
import { unsaved, useUnsaved } from '../state/unsaved.ts';
import { worker } from '../state/worker.ts';
import { ActionForm } from '../ui/action-form.tsx';
import { Choices } from '../ui/choices.tsx';
import { Field } from '../ui/field.tsx';
import { parseJson } from '../ui/json.ts';
import { type Fields, formOf, type Schema, SchemaForm } from '../ui/schema-form.tsx';

const EXAMPLE = `{
  "mcpServers": {
    "crm": { "url": "https://crm.example/mcp" }
  }
}`;

const { name, description, url, method, headers, parameters } = RestTool.shape;
const REST_FORM = formOf(
  z.object({
    name,
    description,
    url,
    method: method.unwrap().out.default('GET'),
    headers,
    parameters: parameters.optional(),
  }),
);

/** A tools file, `mcpServers` JSON, or a made tool that was exported. */
export function addFile(file: unknown): Promise<unknown> {
  return 'code' in Object(file) ? worker.saveMadeTool({ file }) : worker.addTools({ file });
}

/** Each `{name}` in the address is an argument, unless the user has declared their own. */
function argumentsIn(address: string): Schema {
  const required = [...address.matchAll(/(?<!\{)\{(\w+)\}/g)].map(([, name = '']) => name);
  return {
    type: 'object',
    properties: Object.fromEntries(required.map((name) => [name, { type: 'string' }])),
    required,
  };
}

export default function AddToolsScreen(): ReactNode {
  const [way, setWay] = useState('json');
  const [json, setJson] = useUnsaved('add json', '');
  const [rest, setRest] = useUnsaved<Fields>('add rest', {});

  async function add(): Promise<void> {
    await addFile(
      way === 'json' ? parseJson(json) : { rest: [{ parameters: argumentsIn(String(rest.url)), ...rest }] },
    );
    unsaved.delete(`add ${way}`);
    unsaved.delete('tool search');
    go('tools');
  }

  return (
    <div className="screen">
      <ActionForm label={t('add')} onSubmit={add} values={[way, rest]}>
        <Choices
          label={t('addTools')}
          look="tabs"
          options={[
            { value: 'json', label: t('pasteJson') },
            { value: 'rest', label: t('restTool') },
          ]}
          value={way}
          onChange={setWay}
        />
        {way === 'json' ? (
          <Field
            aria-label="JSON"
            hint={t('pasteJsonHint')}
            placeholder={EXAMPLE}
            lines="code"
            value={json}
            onChange={setJson}
            isRequired
          />
        ) : (
          <>
            <small>{t('restToolHint')}</small>
            <SchemaForm schema={REST_FORM} value={rest} onChange={setRest} />
          </>
        )}
      </ActionForm>
    </div>
  );
}
