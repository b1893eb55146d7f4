// The types of `lifekit/element`. Where React has none, TypeScript passes over the second part.
import type { LifeViewerElement } from './index.js';

export * from './index.js';

type Flag = boolean | '' | 'true' | 'false';

type ViewerAttributes = Partial<Pick<LifeViewerElement, 'src' | 'pattern' | 'rule' | 'script' | 'editor' | 'theme'>> & {
  autoplay?: Flag;
  follow?: Flag;
};

// @ts-ignore
declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      // @ts-ignore
      'life-viewer': DetailedHTMLProps<HTMLAttributes<LifeViewerElement>, LifeViewerElement> & ViewerAttributes;
    }
  }
}
