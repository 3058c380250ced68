export { default as build } from 'build:renderer';
