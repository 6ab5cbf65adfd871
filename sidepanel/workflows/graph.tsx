import '@xyflow/react/dist/base.css';
import { Graph as Layout, layout } from '@dagrejs/dagre';
import {
  type Edge,
  Handle,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
  useReactFlow,
  useViewportStore,
} from '@xyflow/react';
import { Check, Circle, LoaderCircle, Maximize, Pause, X } from 'lucide-react';
import { createContext, type ReactNode, use, useEffect, useMemo } from 'react';
import type { Workflow, WorkflowNode } from '../../shared/workflow.ts';
import { t } from '../i18n.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { conditionSentence } from './condition-sentence.ts';
import { nodeTitle } from './node-sentence.ts';

const SIZE = { width: 152, height: 58 };
const RANK_GAP = 26;
/** The layout recurses along each path, so a larger workflow is drawn as one column. */
const MOST_LAID_OUT = 1000;
const MARGIN = 12;
const ICONS = { waiting: Circle, running: LoaderCircle, paused: Pause, done: Check, failed: X };
const LABELS = {
  waiting: 'notRun',
  running: 'step_running',
  paused: 'end_paused',
  done: 'step_done',
  failed: 'step_failed',
} as const;

export interface NodeState {
  status: keyof typeof ICONS;
  note?: string;
}

interface View {
  stateOf(nodeId: string): NodeState;
  /** The graph keeps this node in view. */
  shownId: string;
  onShow(nodeId: string): void;
}

type StepNode = Node<{ node: WorkflowNode }>;

/** The layout is made once, and a run's progress reaches the nodes through this. */
const ViewContext = createContext<View | undefined>(undefined);

function layOut(workflow: Workflow): { nodes: StepNode[]; edges: Edge[] } {
  const graph = new Layout().setGraph({ nodesep: 12, ranksep: RANK_GAP });
  for (const { id } of workflow.nodes) graph.setNode(id, { ...SIZE });
  for (const { from, to, when } of workflow.edges) graph.setEdge(from, to, when ? { width: 120, height: 16 } : {});
  if (workflow.nodes.length <= MOST_LAID_OUT) layout(graph);
  const nodes = workflow.nodes.map((node, index) => {
    const { x = 0, y = index * (SIZE.height + RANK_GAP) } = graph.node(node.id);
    return { id: node.id, position: { x, y }, data: { node }, ...SIZE };
  });
  const edges = workflow.edges.map(({ from, to, when }, index) => ({
    id: String(index),
    source: from,
    target: to,
    label: when && conditionSentence(when, workflow).replace(/(?<=^.{27}).{2,}/su, '…'),
  }));
  return { nodes, edges };
}

function Step({ id, data: { node } }: NodeProps<StepNode>): ReactNode {
  const { stateOf, shownId, onShow } = use(ViewContext) as View;
  const { status, note } = stateOf(id);
  const Icon = ICONS[status];
  return (
    <>
      <Handle type="target" position={Position.Top} />
      <button
        type="button"
        className="graph-node nopan"
        data-status={status}
        aria-pressed={id === shownId}
        onFocus={() => onShow(id)}
        onClick={() => onShow(id)}
      >
        <Icon role="img" aria-label={t(LABELS[status])} className={status === 'running' ? 'spinning' : ''} />
        <b>{nodeTitle(node)}</b>
        <small className="clipped">{note}</small>
      </button>
      <Handle type="source" position={Position.Bottom} />
    </>
  );
}

const NODE_VIEWS = { default: Step };

/** As near to `at` as the view gets without looking past the graph's edge. */
function centreOn(at: number, from: number, size: number, room: number): number {
  const reach = room / 2 - MARGIN;
  return size <= 2 * reach ? from + size / 2 : Math.min(Math.max(at, from + reach), from + size - reach);
}

function Camera({ nodes, shownId }: { nodes: StepNode[]; shownId: string }): ReactNode {
  const flow = useReactFlow();
  const width = useViewportStore((store) => store.width);
  const height = useViewportStore((store) => store.height);
  useEffect(() => {
    const shown = nodes.find(({ id }) => id === shownId)?.position;
    if (!flow.viewportInitialized || !shown) return;
    const all = flow.getNodesBounds(nodes);
    void flow.setCenter(centreOn(shown.x, all.x, all.width, width), centreOn(shown.y, all.y, all.height, height), {
      zoom: 1,
    });
  }, [flow, nodes, shownId, width, height]);
  return (
    <IconButton className="fit" icon={Maximize} label={t('fitGraph')} onPress={() => flow.fitView({ maxZoom: 1 })} />
  );
}

export function Graph({ workflow, ...view }: View & { workflow: Workflow }): ReactNode {
  const { nodes, edges } = useMemo(() => layOut(workflow), [workflow]);
  return (
    <section className="graph" aria-label={t('graph')}>
      <ViewContext value={view}>
        <ReactFlow
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_VIEWS}
          nodeOrigin={[0.5, 0.5]}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          disableKeyboardA11y
          panOnScroll
          minZoom={0.1}
        >
          <Camera nodes={nodes} shownId={view.shownId} />
        </ReactFlow>
      </ViewContext>
    </section>
  );
}
