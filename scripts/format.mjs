import { format } from './lib/lint.mjs';
import { installPackages } from './lib/packages.mjs';

installPackages();
format();
