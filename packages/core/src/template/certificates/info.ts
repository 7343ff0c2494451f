import { messageOf } from '../../errors/error.ts';
import { toDict } from '../../values/data.ts';
import { fault } from '../../values/fault.ts';
import { expectText } from '../../values/signature.ts';
import { contextual } from '../context.ts';
import { describeCertificate } from './describe.ts';
import { type Certificate, readCertificate } from './documents.ts';

/** What community.crypto tells about a certificate in PEM form. */
export const certificateInfo = contextual('data', (context, data) =>
  toDict(describeCertificate(parse(expectText(data)), context.outside.now() * 1000)),
);

function parse(pem: string): Certificate {
  try {
    return readCertificate(pem);
  } catch (error) {
    throw fault(`Unable to load the certificate: ${messageOf(error)}`);
  }
}
