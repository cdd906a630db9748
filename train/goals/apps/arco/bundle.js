export { default as english } from "@arco-design/web-vue/es/locale/lang/en-us";
