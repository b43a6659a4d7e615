// The page's script is deflated like its other parts, which saves a tenth of the file.
import { unpack } from './bytes.js';

// With no DecompressionStream there is no way to the rest of the page's words.
const TOO_OLD = 'poolscope needs a browser from 2023 or later. poolscope 需要 2023 年或更新的浏览器。';

unpack('script').then(
  async script => document.body.append(Object.assign(document.createElement('script'), { text: await script.text() })),
  () => (document.getElementById('loading').textContent = TOO_OLD),
);
