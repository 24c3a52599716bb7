<?php
// Writes the sample pages as files, to be imported.
$categories = [
	'Fruit' => [ 'Apple', 'Cherry', 'Lemon', 'Mango', 'Plum' ],
	'Vegetables' => [ 'Carrot', 'Leek', 'Onion', 'Pumpkin' ],
];
mkdir( 'pages' );
$main = "A sample wiki about a garden.\n";
foreach ( $categories as $category => $plants ) {
	file_put_contents( "pages/Category:$category", "$category in the garden." );
	$main .= "== $category ==\n";
	foreach ( $plants as $n => $plant ) {
		$next = $plants[( $n + 1 ) % count( $plants )];
		$main .= "* [[$plant]]\n";
		file_put_contents(
			"pages/$plant",
			"'''$plant''' grows beside [[$next]].\n== Care ==\nWater it weekly.\n[[Category:$category]]"
		);
	}
}
file_put_contents( 'pages/Main Page', $main );
