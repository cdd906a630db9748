<?php
// A community garden's wiki. It caches no page, so restoring its databases resets it.
$wgSitename = 'Garden Wiki';
$wgMetaNamespace = 'Garden_Wiki';
$wgServer = getenv('ORIGIN') ?: 'http://127.0.0.1';
$wgScriptPath = '';
$wgDBtype = 'sqlite';
$wgDBname = 'wiki';
$wgSQLiteDataDir = getenv('STATE');
$wgCacheDirectory = getenv('STATE') . '/cache';
$wgSecretKey = str_repeat('garden', 11);
$wgMainCacheType = CACHE_NONE;
$wgParserCacheType = CACHE_NONE;
$wgMessageCacheType = CACHE_NONE;
$wgSessionCacheType = CACHE_DB;
$wgObjectCacheSessionExpiry = 86400;
$wgJobRunRate = 0;
$wgEnableEmail = false;
$wgPingback = false;
$wgUseInstantCommons = false;
$wgDefaultSkin = 'vector';
wfLoadSkins(['Vector', 'MonoBook', 'Timeless']);
