CREATE TABLE public.events (
    stream text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    at_ms bigint NOT NULL,
    body text NOT NULL
);
CREATE TABLE public.play_time (
    now_ms bigint NOT NULL,
    beat_ms bigint NOT NULL
);
CREATE TABLE public.quadrille_format (
    format integer NOT NULL
);
CREATE TABLE public.streams (
    id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    updated_ms bigint NOT NULL,
    room text COLLATE pg_catalog."C",
    flag_at bigint,
    engine_to_move boolean NOT NULL
);
INSERT INTO public.events VALUES
	('9vgmav2ta2p7', 1, 1798178006665, '{"type":"created","game":"soccer","seats":[{"kind":"human","key":"025a39049e07d98f056e0bcdb268b29951d8cdc831455207a9893e6d1ac24273","name":null},{"kind":"human","key":"025a39049e07d98f056e0bcdb268b29951d8cdc831455207a9893e6d1ac24273","name":null}],"host":"025a39049e07d98f056e0bcdb268b29951d8cdc831455207a9893e6d1ac24273","clock":{"initial_ms":1,"increment_ms":0},"hints":true,"series":{"number":1,"games":null,"score":[0,0],"draws":0,"previous":null},"room":null}'),
	('9vgmav2ta2p7', 2, 1798178006706, '{"type":"turn","turn":"0","seat":1,"now":568}'),
	('9vgmav2ta2p7', 3, 1798178006734, '{"type":"turn","turn":"0","seat":2,"now":596}'),
	('9vgmav2ta2p7', 4, 1798178006831, '{"type":"end","winner":2,"reason":"time","now":689}'),
	('c92asu6gmy6m', 1, 1798178006498, '{"type":"created","game":"amazons:players=4","seats":[{"kind":"human","key":"233c5883b2cbab9bffe345d8534acdf5b68c501eefbab07cfc7dbcedf052ed6f","name":null},{"kind":"human","key":"233c5883b2cbab9bffe345d8534acdf5b68c501eefbab07cfc7dbcedf052ed6f","name":null},{"kind":"human","key":"233c5883b2cbab9bffe345d8534acdf5b68c501eefbab07cfc7dbcedf052ed6f","name":null},{"kind":"human","key":"233c5883b2cbab9bffe345d8534acdf5b68c501eefbab07cfc7dbcedf052ed6f","name":null}],"host":"233c5883b2cbab9bffe345d8534acdf5b68c501eefbab07cfc7dbcedf052ed6f","clock":null,"hints":true,"series":{"number":1,"games":null,"score":[0,0,0,0],"draws":0,"previous":null},"room":null}'),
	('c92asu6gmy6m', 2, 1798178006515, '{"type":"turn","turn":"out:3","seat":3,"now":0}'),
	('f3xceak7jrpm', 1, 1798178006362, '{"type":"created","game":"amazons:paper,players=3","seats":[{"kind":"human","key":"72d14686253380c8541adbf914966eee90a11387e9a1e37e0babf7cdd14b5a69","name":null},{"kind":"open"},{"kind":"open"}],"host":"72d14686253380c8541adbf914966eee90a11387e9a1e37e0babf7cdd14b5a69","clock":null,"hints":true,"series":{"number":1,"games":null,"score":[0,0,0],"draws":0,"previous":null},"room":null}'),
	('f3xceak7jrpm', 2, 1798178006382, '{"type":"join","seat":2,"name":"Їжак 1","key":"c0ee3a0b9f15f10be1e973a6c681c7d3ed73e51194ff182214a3294ea27a3778"}'),
	('f3xceak7jrpm', 3, 1798178006396, '{"type":"join","seat":3,"name":"Їжак 2","key":"d40ba2e8ad7b502e509b887aa1c6de6b14140d5f3ef2c4ea442f3a13b068dc80"}'),
	('f3xceak7jrpm', 4, 1798178006428, '{"type":"turn","turn":"@a1","seat":1,"now":0}'),
	('f3xceak7jrpm', 5, 1798178006448, '{"type":"turn","turn":"@a2","seat":2,"now":0}'),
	('f3xceak7jrpm', 6, 1798178006474, '{"type":"offer","version":6,"kind":"takeback","by":2,"ply":1,"outcome":null,"waiting":[1,3]}'),
	('f3xceak7jrpm', 7, 1798178006490, '{"type":"accept","seats":[1]}'),
	('n4muv33yz2rg', 1, 1798178006982, '{"type":"created","game":"soccer","seats":[{"kind":"human","key":"abc3b6c4d8d12e6502db05a38ed01da3504d678501de6aa91fb48ab443ae16ca","name":"Ula"},{"kind":"human","key":"36cf9af09b7613cd35b5a79c4b0ee601c1d37f65cb56e469a7d7f925f3f7fbde","name":"Alicja"}],"host":"d722ff788d8a5d37a50bf61ee2a6c4b530409d8022be97afbcee0e0972cee64a","clock":null,"hints":false,"series":{"number":1,"games":null,"score":[0,0],"draws":0,"previous":null},"room":{"id":"2657W9-vjh7gsb4bvt7","title":"4b","round":2}}'),
	('n4muv33yz2rg', 2, 1798178007018, '{"type":"end","winner":2,"reason":"ruling","now":0}'),
	('nwbxb68ag296', 1, 1798178006339, '{"type":"created","game":"soccer:size=6x8,halfway","seats":[{"kind":"human","key":"70aef4e4498a1cbfaa1fcef0181533715a3f615bfa5e02f2d3ed9145577258e5","name":"Їжак 1"},{"kind":"human","key":"fda712a08b6e2dc87a6e332404584c47b2f87d5005fac2863155b3965b455c39","name":"Żaneta O''Neil"}],"host":"fda712a08b6e2dc87a6e332404584c47b2f87d5005fac2863155b3965b455c39","clock":{"initial_ms":300000,"increment_ms":3000},"hints":true,"series":{"number":2,"games":2,"score":[0,1],"draws":0,"previous":"yud4ygqt6gud"},"room":null}'),
	('room:2657W9', 1, 1798178006778, '{"type":"created","id":"2657W9-vjh7gsb4bvt7","organiser":"d722ff788d8a5d37a50bf61ee2a6c4b530409d8022be97afbcee0e0972cee64a","title":"4b","game":"soccer","system":"swiss","clock":null,"hints":true}'),
	('room:2657W9', 2, 1798178006810, '{"type":"join","name":"Ala","key":"36cf9af09b7613cd35b5a79c4b0ee601c1d37f65cb56e469a7d7f925f3f7fbde"}'),
	('room:2657W9', 3, 1798178006831, '{"type":"join","name":"Ödön","key":"b9c4aee43bbe48a8fd41ac25827fad3417c62d3ef3b8eba80ec6b807fa295a8b"}'),
	('room:2657W9', 4, 1798178006852, '{"type":"join","name":"Ula","key":"abc3b6c4d8d12e6502db05a38ed01da3504d678501de6aa91fb48ab443ae16ca"}'),
	('room:2657W9', 5, 1798178006863, '{"type":"round","games":[["ry8ehp9rdvdc",[1,2]]],"byes":[3],"winners_before":[]}'),
	('room:2657W9', 6, 1798178006902, '{"type":"settings","title":"4b","hints":false}'),
	('room:2657W9', 7, 1798178006918, '{"type":"rename","player":1,"name":"Alicja"}'),
	('room:2657W9', 8, 1798178006982, '{"type":"round","games":[["n4muv33yz2rg",[3,1]]],"byes":[2],"winners_before":[null]}'),
	('room:2657W9', 9, 1798178007006, '{"type":"remove","player":3}'),
	('ry8ehp9rdvdc', 1, 1798178006863, '{"type":"created","game":"soccer","seats":[{"kind":"human","key":"36cf9af09b7613cd35b5a79c4b0ee601c1d37f65cb56e469a7d7f925f3f7fbde","name":"Ala"},{"kind":"human","key":"b9c4aee43bbe48a8fd41ac25827fad3417c62d3ef3b8eba80ec6b807fa295a8b","name":"Ödön"}],"host":"d722ff788d8a5d37a50bf61ee2a6c4b530409d8022be97afbcee0e0972cee64a","clock":null,"hints":true,"series":{"number":1,"games":null,"score":[0,0],"draws":0,"previous":null},"room":{"id":"2657W9-vjh7gsb4bvt7","title":"4b","round":1}}'),
	('ry8ehp9rdvdc', 2, 1798178006906, '{"type":"hints","hints":false}'),
	('ry8ehp9rdvdc', 3, 1798178006924, '{"type":"rename","seat":1,"name":"Alicja"}'),
	('ry8ehp9rdvdc', 4, 1798178006938, '{"type":"end","winner":null,"reason":"ruling","now":0}'),
	('yud4ygqt6gud', 1, 1798178006103, '{"type":"created","game":"soccer:size=6x8,halfway","seats":[{"kind":"human","key":"fda712a08b6e2dc87a6e332404584c47b2f87d5005fac2863155b3965b455c39","name":"Żaneta O''Neil"},{"kind":"open"}],"host":"fda712a08b6e2dc87a6e332404584c47b2f87d5005fac2863155b3965b455c39","clock":{"initial_ms":300000,"increment_ms":3000},"hints":true,"series":{"number":1,"games":2,"score":[0,0],"draws":0,"previous":null},"room":null}'),
	('yud4ygqt6gud', 2, 1798178006138, '{"type":"join","seat":2,"name":"Їжак 1","key":"70aef4e4498a1cbfaa1fcef0181533715a3f615bfa5e02f2d3ed9145577258e5"}'),
	('yud4ygqt6gud', 3, 1798178006166, '{"type":"turn","turn":"0","seat":1,"now":27}'),
	('yud4ygqt6gud', 4, 1798178006190, '{"type":"turn","turn":"0","seat":2,"now":52}'),
	('yud4ygqt6gud', 5, 1798178006222, '{"type":"turn","turn":"1","seat":1,"now":84}'),
	('yud4ygqt6gud', 6, 1798178006241, '{"type":"offer","version":6,"kind":"takeback","by":1,"ply":2,"outcome":null,"waiting":[2]}'),
	('yud4ygqt6gud', 7, 1798178006260, '{"type":"decline","seat":2}'),
	('yud4ygqt6gud', 8, 1798178006278, '{"type":"offer","version":8,"kind":"takeback","by":1,"ply":2,"outcome":null,"waiting":[2]}'),
	('yud4ygqt6gud', 9, 1798178006301, '{"type":"takeback","ply":2,"now":162}'),
	('yud4ygqt6gud', 10, 1798178006321, '{"type":"end","winner":1,"reason":"resign","now":183}'),
	('yud4ygqt6gud', 11, 1798178006339, '{"type":"rematch","id":"nwbxb68ag296"}'),
	('zbk6cfawr4q6', 1, 1798178006755, '{"type":"created","game":"amazons:size=8x8","seats":[{"kind":"engine","level":2},{"kind":"human","key":"7020eafb19bc20516c5b198bbe25b63134356a80080f868937a6a179c93e3795","name":null}],"host":"7020eafb19bc20516c5b198bbe25b63134356a80080f868937a6a179c93e3795","clock":null,"hints":false,"series":{"number":1,"games":null,"score":[0,0],"draws":0,"previous":null},"room":null}'),
	('zbk6cfawr4q6', 2, 1798178007149, '{"type":"turn","turn":"c1-c7/f4","seat":1,"now":0}'),
	('zxxv3wx2xpsd', 1, 1798178006534, '{"type":"created","game":"soccer:size=4x4","seats":[{"kind":"human","key":"af7292d6308b51e7ea63003bcb4c6bbe05524a725e93f2eb360febcb207cd242","name":null},{"kind":"open"}],"host":"af7292d6308b51e7ea63003bcb4c6bbe05524a725e93f2eb360febcb207cd242","clock":null,"hints":true,"series":{"number":1,"games":null,"score":[0,0],"draws":0,"previous":null},"room":null}'),
	('zxxv3wx2xpsd', 2, 1798178006547, '{"type":"join","seat":2,"name":"Їжак 1","key":"d6769fc55dbeee637e3f8b3be49dc0a15f142751fcb07c613b97cfc2e954f17c"}'),
	('zxxv3wx2xpsd', 3, 1798178006578, '{"type":"turn","turn":"0","seat":1,"now":0}'),
	('zxxv3wx2xpsd', 4, 1798178006606, '{"type":"turn","turn":"0","seat":2,"now":0}'),
	('zxxv3wx2xpsd', 5, 1798178006626, '{"type":"offer","version":5,"kind":"count","by":1,"ply":2,"outcome":{"decided":true,"winner":1,"count":null},"waiting":[2]}'),
	('zxxv3wx2xpsd', 6, 1798178006654, '{"type":"end","winner":1,"reason":"count","now":0}');
INSERT INTO public.play_time VALUES
	(689, 1798178006818);
INSERT INTO public.quadrille_format VALUES
	(1);
INSERT INTO public.streams VALUES
	('9vgmav2ta2p7', 4, 1798178006831, NULL, NULL, false),
	('c92asu6gmy6m', 2, 1798178006515, NULL, NULL, false),
	('f3xceak7jrpm', 7, 1798178006490, NULL, NULL, false),
	('n4muv33yz2rg', 2, 1798178007018, 'room:2657W9', NULL, false),
	('nwbxb68ag296', 1, 1798178006339, NULL, NULL, false),
	('room:2657W9', 9, 1798178007006, 'room:2657W9', NULL, false),
	('ry8ehp9rdvdc', 4, 1798178006938, 'room:2657W9', NULL, false),
	('yud4ygqt6gud', 11, 1798178006339, NULL, NULL, false),
	('zbk6cfawr4q6', 2, 1798178007149, NULL, NULL, false),
	('zxxv3wx2xpsd', 6, 1798178006654, NULL, NULL, false);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (stream, version);
ALTER TABLE ONLY public.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (id);
CREATE INDEX streams_by_engine ON public.streams USING btree (id) WHERE engine_to_move;
CREATE INDEX streams_by_flag ON public.streams USING btree (flag_at) WHERE (flag_at IS NOT NULL);
CREATE INDEX streams_by_room ON public.streams USING btree (room) WHERE (room IS NOT NULL);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_stream_fkey FOREIGN KEY (stream) REFERENCES public.streams(id) ON DELETE CASCADE;
