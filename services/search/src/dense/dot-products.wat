;; Dot products of a query in 16-bit integers with adjacent rows in 8-bit integers, sixteen dimensions at a time.
(module
  (import "host" "memory" (memory 1))

  ;; The query is at address 0. $length is a multiple of 16. One 32-bit sum for each of $count rows goes to $out.
  (func (export "dots") (param $row i32) (param $count i32) (param $length i32) (param $out i32)
    (local $query i32)
    (local $end i32)
    (local $sums v128)

    (loop $rows
      (local.set $query (i32.const 0))
      (local.set $end (i32.add (local.get $row) (local.get $length)))
      (local.set $sums (i32x4.splat (i32.const 0)))

      (loop $dimensions
        (local.set $sums
          (i32x4.add
            (local.get $sums)
            (i32x4.add
              (i32x4.dot_i16x8_s (v128.load (local.get $query)) (v128.load8x8_s (local.get $row)))
              (i32x4.dot_i16x8_s
                (v128.load offset=16 (local.get $query))
                (v128.load8x8_s offset=8 (local.get $row))))))
        (local.set $query (i32.add (local.get $query) (i32.const 32)))
        (local.set $row (i32.add (local.get $row) (i32.const 16)))
        (br_if $dimensions (i32.lt_u (local.get $row) (local.get $end))))

      (i32.store
        (local.get $out)
        (i32.add
          (i32.add (i32x4.extract_lane 0 (local.get $sums)) (i32x4.extract_lane 1 (local.get $sums)))
          (i32.add (i32x4.extract_lane 2 (local.get $sums)) (i32x4.extract_lane 3 (local.get $sums)))))
      (local.set $out (i32.add (local.get $out) (i32.const 4)))
      (br_if $rows (local.tee $count (i32.sub (local.get $count) (i32.const 1)))))))
