<?php
// Run in Shaarli's folder: the settings, an account, and some links and notes.
require 'autoload.php';
require 'application/Utils.php';
require 'application/bookmark/LinkUtils.php';
require 'application/http/UrlUtils.php';
define('SHAARLI_VERSION', '0.12.1');

$conf = new Shaarli\Config\ConfigManager();
$settings = [
    'credentials.login' => 'demo',
    'credentials.salt' => 'sample',
    'credentials.hash' => sha1(getenv('PASSWORD') . 'demo' . 'sample'),
    'general.title' => 'Garden links',
    'general.timezone' => 'UTC',
    'general.enabled_plugins' => [],
    'general.retrieve_description' => false,
    'translation.language' => 'en',
    'thumbnails.mode' => 'none',
    'updates.check_updates' => false,
    'api.enabled' => false,
];
foreach ($settings as $key => $value) {
    $conf->set($key, $value);
}

$entries = [
    'Pruning apple trees' => 'fruit winter',
    'Seeds to order' => 'shopping spring',
    'Building a cold frame' => 'tools winter',
    'Plum jam' => 'fruit recipes',
    'Sharpening shears' => 'tools',
    'Leek soup' => 'recipes winter',
    'When to sow carrots' => 'spring',
    'Watering rota' => '',
];
$bookmarks = new Shaarli\Bookmark\BookmarkArray();
foreach (array_keys($entries) as $n => $title) {
    $bookmark = (new Shaarli\Bookmark\Bookmark())
        ->setId($n)
        ->setTitle($title)
        ->setUrl($n % 2 ? '' : "https://example.com/garden/$n")
        ->setDescription('Sample text: ' . strtolower($title) . '.')
        ->setTagsString($entries[$title])
        ->setPrivate($n % 3 == 1)
        ->setCreated(new DateTime('2024-03-0' . (intdiv($n, 3) + 1) . " 09:0$n UTC"));
    $bookmark->validate();
    $bookmarks[$n] = $bookmark;
}
$bookmarks->reorder();
(new Shaarli\Bookmark\BookmarkIO($conf))->write($bookmarks);
// A new instance needs none of the migrations.
$migrations = preg_grep('/^updateMethod/', get_class_methods(Shaarli\Updater\Updater::class));
file_put_contents($conf->get('resource.updates'), implode(';', $migrations));

$conf->remove('resource'); // or every copy of the state would use these very files
$conf->write(true);
