import { expect, test } from 'vitest';
import { maskTypedSecrets, typedSecretsIn } from './typed-secrets.ts';

test.each([
  ['Sign in with password hunter2.', 'Sign in with password ••••.'],
  ['My password is Tulip!River, then pay', 'My password is ••••, then pay'],
  ['Password: swordfish', 'Password: ••••'],
  ['The password for shop.test is "correct horse"', 'The password for shop.test is "••••"'],
  ['Change my password to Grüße99', 'Change my password to ••••'],
  ['密码是abc12345，验证码 883921', '密码是••••，验证码 ••••'],
  ['用密码abc12345登录', '用密码••••登录'],
  ['Use 4242 4242 4242 4242, CVC 123', 'Use ••••, CVC ••••'],
  ['Pay with 378282246310005', 'Pay with ••••'],
])('%s is masked', (typed, masked) => expect(maskTypedSecrets(typed)).toBe(masked));

test.each([
  'Click the password field, and say why the password is wrong!',
  'Reset my password on shop.test',
  'Reset the password for shop.test, ada@mail.test is my address',
  'Reset my password on localhost:8080',
  'Open the password reset page and pin 3 posts',
  'Explain the type { password: string; }',
  'I lost my password: what now?',
  'Track order 4242424242424242',
  'Pay invoice 4242424242424241',
  'The password is {{secret:shop}}',
])('%s holds no secret', (typed) => expect(typedSecretsIn(typed)).toEqual([]));

test('each belongs to the site that is named before it, and never to a name that looks like one', () => {
  const typed = 'On a.test sign in as ada.king with password pass.word1, then on b.test with password: tulip';
  expect(typedSecretsIn(typed)).toEqual([
    { value: 'pass.word1', site: 'a.test' },
    { value: 'tulip', site: 'b.test' },
  ]);
});
