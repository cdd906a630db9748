import * as material from "@mui/material";
import { DataGrid } from "@mui/x-data-grid";
import { DatePicker, LocalizationProvider, TimePicker } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { RichTreeView } from "@mui/x-tree-view";
import dayjs from "dayjs";
import React from "react";
import ReactDOM from "react-dom/client";

const mui = { ...material, AdapterDayjs, DataGrid, DatePicker, LocalizationProvider, RichTreeView, TimePicker };
Object.assign(window, { React, ReactDOM, dayjs, mui });
