import * as core from "@mantine/core";
import * as dates from "@mantine/dates";
import React from "react";
import ReactDOM from "react-dom/client";

Object.assign(window, { React, ReactDOM, mantine: { ...core, ...dates } });
