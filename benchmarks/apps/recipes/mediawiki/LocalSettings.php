<?php
$wgSitename = 'Sample Wiki';
$wgServer = 'http://127.0.0.1:' . getenv( 'PORT' );
$wgScriptPath = '';
$wgUsePathInfo = false;
$wgSecretKey = 'sample';
$wgLogos = [ '1x' => '/resources/assets/mediawiki.png' ];

$wgDBtype = 'sqlite';
$wgDBname = 'wiki';
$wgSQLiteDataDir = $wgTmpDirectory = getenv( 'STATE' );
// The installer leaves these two tables in databases of their own.
$wgObjectCaches[CACHE_DB] = [
	'class' => SqlBagOStuff::class,
	'server' => [
		'type' => 'sqlite', 'dbname' => 'wikicache', 'tablePrefix' => '', 'dbDirectory' => $wgSQLiteDataDir,
		'trxMode' => 'IMMEDIATE', 'flags' => 0, 'variables' => [ 'synchronous' => 'OFF' ],
	],
];
$wgJobTypeConf['default'] = [
	'class' => JobQueueDB::class,
	'server' => [
		'type' => 'sqlite', 'dbname' => 'wiki_jobqueue', 'tablePrefix' => '', 'dbDirectory' => $wgSQLiteDataDir,
		'trxMode' => 'IMMEDIATE', 'flags' => 0,
	],
];
// Messages are compiled once, at install.
$wgLocalisationCacheConf['store'] = 'array';
$wgLocalisationCacheConf['storeDirectory'] = getenv( 'APP' ) . '/generated';
$wgLocalisationCacheConf['manualRecache'] = true;

$wgParserCacheType = CACHE_NONE; // or links to pages that were imported later stay red
$wgUseRCPatrol = $wgUseNPPatrol = false;
$wgPingback = false;
$wgEnableEmail = false;

$wgDefaultSkin = 'vector';
wfLoadSkin( 'Vector' );
