import { leadUpTo, re } from '../reading/patterns.js';

const LABEL = new RegExp(
  re`(?:\b(?:order|ticket|invoice|po|ref|reference|tracking|shipment|sku|isbn|ean|upc|imei|serial|part|model|version|build|release|case|issue|booking|confirmation|transaction|receipt|contract|campaign|batch|id)s?` +
    re`(?:[ _-](?:numbers?|no|nr|id|code))?\.?(?: is| was)?[ :=#]{0,3}|[$€£¥] ?|\b(?:usd|eur|gbp) )$`,
  'i',
);

/** Whether the words before a number say that it is an order, a ticket, a version, a price or the like. */
export const isBusinessNumber = (match: RegExpExecArray): boolean => LABEL.test(leadUpTo(match));
