const ENGLISH = `buy|purchase|pay|order now|(?:place|complete|cancel) (?:\\w+ )?(?:order|booking|subscription)|book|reserve|donate|subscribe|unsubscribe|transfer|withdraw|bid|send|submit|post|publish|tweet|share|invite|delete|remove|erase|discard|destroy|trash|deactivate|close account|revoke|upload|confirm|approve|merge|deploy|sign up|register`;
const CHINESE =
  '购买|購買|支付|付款|下单|下單|订购|预订|預訂|转账|轉帳|捐|发送|發送|傳送|送出|提交|发布|發布|發佈|发表|删除|刪除|移除|清空|注销|上传|上傳|确认|確認';

const ANYWHERE = new RegExp(`\\b(?:${ENGLISH})\\b|${CHINESE}`, 'i');
const AT_START = new RegExp(`^\\W*(?:${ENGLISH})\\b|^.{0,2}(?:${CHINESE})`, 'i');
const LONGEST_LINK = 40;

/** Whether a name says buy, send, publish or delete. Headlines hold such words too, so a link must begin with one. */
export function hasCommitWord(name: string, isLink: boolean): boolean {
  return isLink ? name.length <= LONGEST_LINK && AT_START.test(name) : ANYWHERE.test(name.slice(0, 100));
}
