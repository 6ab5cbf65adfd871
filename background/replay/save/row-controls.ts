import type { Identity } from '../../../shared/page-protocol.ts';

const ROW_ACTION =
  /^(?:edit|modify|change|update|view|open|show|(?:view |show )?details?|manage|select|choose|delete|remove|编辑|修改|查看|详情|查看详情|打开|管理|选择|删除)$/i;

/** Whether only its row says which record a control is for. In a list of one row, "Edit" has no twin to show that. */
export const servesRow = ({ name = '', row, hasTwins }: Partial<Identity> = {}): boolean =>
  Boolean(hasTwins || (row && ROW_ACTION.test(name)));
